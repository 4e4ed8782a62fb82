"""The tour, and the challenge."""

from mlviz.figures.scene import Dots, Line
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

MIX = {"part": "mix"}
START = MIX | {"step": 0, "n": 20}
RINGS = MIX | {"data": "circles", "optimizer": "quasi-newton"}
FRONTIER = the(Line, "representation", color=INK)
BARE = [the(CAPTION), the(Line, color=MUTED, dash="dash")]

TOUR = [
    Step(
        "Every learner is made of three parts. The first is its representation: the "
        "kind of answer that it can give. This one can only draw [a straight line] "
        "between the classes, and it starts with a poor guess.",
        START,
        Look("representation", mark=FRONTIER, hide=[the(CAPTION), the(TITLE)]),
    ),
    Step(
        "The second part is evaluation: a score that tells good lines from bad. Each "
        "example pays a penalty, its loss, read off [these curves]: the further it "
        "is on the wrong side, the more it pays.",
        START,
        Look(
            "evaluation",
            mark=[the(Line, color=color) for color in CLASS_COLORS[:2]],
            hide=the(TITLE),
        ),
        reads="The starting line's average loss is {losses.0:.3f}.",
    ),
    Step(
        "The third part is optimization: the search for a better score. The map is a "
        "slice through all the possible lines, and bluer is better. [The search] "
        "takes small steps downhill, which is called gradient descent.",
        START,
        Look(
            "representation",
            "search",
            mark=the(Dots, "search", color=FOCUS),
            hide=[*BARE, the(TITLE)],
        ),
        free=["step"],
        do="Press ▶, and watch the line turn for at least 20 steps.",
        goal=lambda n: n["step"] >= 20,
        done="Each step on the map is a slightly better line.",
    ),
    Step(
        "Now one class forms a ring around the other. We keep [the straight line], "
        "but give it a much cleverer search.",
        RINGS | {"step": 0},
        Look("representation", mark=FRONTIER, hide=[the(CAPTION), the(TITLE)]),
        ask=Question(
            "clever-search-on-rings",
            "Will it get over 80% of new examples right?",
            ["Yes", "No"],
            RINGS,
            lambda n: int(n["test_accuracy"] <= 0.8),
            expected="No",
            because="The search finds [the line with the least loss], but no straight line can "
            "separate a ring. It gets {test_accuracy:%}. A learner cannot find what it "
            "cannot represent.",
        ),
    ),
    Step(
        "So swap the representation, and keep the other two parts. A small neural "
        "network can bend [its frontier].",
        RINGS | {"representation": "network", "units": 6},
        Look("representation", mark=FRONTIER, hide=the(CAPTION)),
        reads="It gets {test_accuracy:%} of new examples right.",
    ),
    Step(
        "Learning is [representation + evaluation + optimization]. When you meet a "
        "new learner, ask what it can say, how it scores that, and how it searches. "
        "When one fails, ask which part is to blame.",
        MIX,
        Look(mark=the(CAPTION), hide=the(Line, color=MUTED, dash="dash")),
    ),
]

CHALLENGES = [
    Challenge(
        "learn-the-ring",
        "Without a neural network, mix a learner that gets at least 85% of the "
        "ring's test examples right.",
        MIX | {"data": "circles", "noise": 0.1, "n": 120},
        ["representation", "evaluation", "optimizer", "step"],
        lambda n: (
            n["representation"] != "network" and as_shown(n.get("test_accuracy") or 0) >= 0.85
        ),
        hint="Start with the representation, since no search can mend a wrong one. The "
        "other two parts then have to suit it: rules have no slope to go down.",
        done="Your mix gets {test_accuracy:%}.",
        look=Look("representation"),
    )
]
