"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Dots, Key, Line
from mlviz.figures.theme import FOCUS, INK, TEST
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, Look, the
from mlviz.frame.step import Challenge, Step

FRONTIER = the(Line, color=INK)
BOOSTING = {"part": "boosting", "n": 50, "noise": 0.3}

TOUR = [
    Step(
        "This tree learned from a resample: {n} random draws from the {n} examples, with repeats. "
        "It never saw [the gray rings]. Another resample would give another tree.",
        {"members": 1, "n": 50},
        Look("member", mark=the(Dots, hollow=True), hide=the(CAPTION)),
    ),
    Step(
        "Here are nine trees, each grown on its own resample. [Their frontiers] agree on the two "
        "moons, but each has slivers of its own, where it chased noise.",
        {"members": 9},
        Look("members", mark=FRONTIER, hide=[the(CAPTION), the(Key)]),
        ask=Question(
            "vote-against-tree",
            "Let 50 such trees vote. How will the vote do on new examples, against one tree that "
            "gets all the examples?",
            ["Better", "No better"],
            {"members": 50},
            lambda n: int(n["ensemble_error"] >= n["single_error"]),
            expected="Better",
            because="Each tree's slivers are outvoted by the rest, so [the vote's error] comes "
            "down to {ensemble_error:.1%}, against {single_error:.1%}. This is called bagging.",
        ),
        then=Look("vote", "errors", mark=the(Line, color=TEST)),
    ),
    Step(
        "Boosting starts from a weak learner: a stump, which makes one cut. [Its mistakes] will "
        "weigh more when the next stump is grown.",
        BOOSTING | {"rounds": 1},
        Look("member", "vote", mark=the(Dots, color=FOCUS)),
        free=["rounds"],
        do="Step to round 10 or later. Watch the hard examples swell.",
        goal=lambda n: n["rounds"] >= 10,
        done="Each stump makes one cut, yet their vote can bend. "
        "Its training error is {train_error:%}.",
    ),
    Step(
        "Stacking lets a higher learner decide [how much say] each member gets. It should judge "
        "them by their answers for examples that they did not learn from.",
        {"part": "stacking"},
        Look("outputs", "says", mark=the(Area, "says", opacity=0.85)),
        free=["trained_on"],
        do="Press “Use seen examples”, to judge them on their own examples instead.",
        goal=lambda n: n["trained_on"] == "seen",
        done="A member that memorizes looks perfect, so the first such takes all the say. The "
        "stack's test error goes from {other_way_error:.1%} to {ensemble_error:.1%}.",
    ),
    Step(
        "Many models beat one when they make different mistakes, and each keeps a real say. "
        "Bagging's [vote] steadies a wild learner, and boosting builds up a weak one.",
        {},
        Look("member", "vote", mark=the(Line, "vote", color=INK)),
    ),
]

CHALLENGES = [
    Challenge(
        "weak-to-strong",
        "Boost a tree so weak that alone it gets at least 20% of the test examples wrong, until "
        "the vote gets at most 10% wrong.",
        {"part": "boosting", "data": "checkerboard", "n": 500, "noise": 0},
        ["depth", "rounds"],
        lambda n: n["single_error"] >= 0.2 and n["ensemble_error"] <= 0.1,
        hint="No number of stumps can do it: the class depends on x and y together. Try a few "
        "more levels, and many rounds.",
        done="One tree gets {single_error:.1%} wrong, and their vote {ensemble_error:.1%}.",
    )
]
