"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Button
from mlviz.figures.theme import FOCUS
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step

MEMBERS = the(Area, color=FOCUS)
GUESS = {"part": "guess"}

TOUR = [
    Step(
        "Each shape is an example, described by four features: size, fill, color and "
        "form. A concept, such as “blue”, is simply [a region] in the grid of all "
        "possible examples.",
        {"conditions": "blue"},
        Look("space", mark=MEMBERS),
        reads="This one holds {members} of the {shapes} shapes.",
    ),
    Step(
        "Join two conditions with AND, and only [the overlap] is left. That is "
        "called a conjunction.",
        {},
        Look(mark=MEMBERS),
        reads="“{concept}” holds {members} shapes.",
    ),
    Step(
        "There are other ways to join the same two conditions, and each picks out "
        "[another region].",
        {},
        Look(mark=MEMBERS),
        free=["join"],
        do="Click OR, above the two circles.",
        goal=lambda n: n["join"] == "or",
        done="Meeting either condition is now enough, so {members} shapes belong. That is "
        "a disjunction.",
    ),
    Step(
        "Learning runs the other way: the concept is hidden, and you see only "
        "examples. Suppose that it is some conjunction. Each tile is one candidate, "
        "called a hypothesis, and so far [all of them fit].",
        GUESS | {"step": 0},
        Look("hypotheses", mark=the(TITLE)),
        ask=Question(
            "left-after-six",
            "How many will still fit after just 6 of the 36 shapes are labeled?",
            ["Most of them", "Fewer than half"],
            GUESS | {"step": 6},
            lambda n: int(n["fitting"][6] < n["hypotheses"] / 2),
            expected="Fewer than half",
            because="Each label rules out every hypothesis that disagrees with it. That leaves "
            "[just {fitting.6}] of the {hypotheses}.",
        ),
        then=Look(mark=the(TITLE, "hypotheses")),
    ),
    Step(
        "More examples leave fewer [hypotheses that fit]. A shape that belongs is "
        "especially telling, since it rules out every condition that it lacks.",
        GUESS | {"step": 1},
        Look(mark=the(TITLE, "hypotheses"), hide=the(Button)),
        free=["step"],
        do="Press ▶ to see more examples, until one hypothesis is left.",
        goal=lambda n: n["fitting"][n["step"]] == 1,
        done="It is the hidden concept: “{concept}”.",
    ),
    Step(
        "A concept is a region in the space of examples. Learning is a search among "
        "hypotheses for one that fits. If the truth is not among them, as with this "
        "hidden OR, in the end [none fits].",
        GUESS | {"hidden": "or", "step": 36},
        Look(mark=the(TITLE, "hypotheses")),
        holds=lambda n: n["fitting"][-1] == 0,
    ),
]

CHALLENGES = [
    Challenge(
        "exactly-twenty",
        "Build a concept that holds exactly 20 of the 36 shapes.",
        {},
        ["conditions", "join"],
        lambda n: n["members"] == 20,
        hint="Click the values around the grid to choose them. With OR, the count is the "
        "two groups added up, less their overlap.",
        done="“{concept}” holds exactly {members}.",
    )
]
