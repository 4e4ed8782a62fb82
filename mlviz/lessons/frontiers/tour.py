"""The tour, and the challenge."""

import numpy as np

from mlviz.data.drawing import BLANK
from mlviz.figures.scene import Area, Dots, Examples, Line
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.frame.view import Numbers
from mlviz.wording import as_shown

ONE = {"panels": 1, "panel1": "knn"}
TWO = {"panels": 2, "panel1": "knn", "panel2": "tree", "n": 20}
FRONTIER = the(Line, color=INK)
SCORES = the(CAPTION)


def _fools_bayes(n: Numbers) -> bool:
    right = n["train_accuracy"]
    enough = min(n["per_class"]) >= 10
    return enough and as_shown(right["naive-bayes"]) <= 0.6 and as_shown(right["knn"]) >= 0.95


TOUR = [
    Step(
        "[Each dot] is an example: one thing, such as a fruit, placed by two "
        "measurements. Its color is its class: say, A for apple and B for banana. A "
        "learner studies examples, to guess the class of new things.",
        ONE | {"n": 1},
        Look(mark=the(Examples), hide=[SCORES, the(TITLE)]),
        free=["points"],
        do="Choose B above the picture. Then click an empty spot to add an example of it.",
        goal=lambda n: min(n["per_class"]) > 0,
        done="The learner now has a guess for every spot: the color of the background there.",
    ),
    Step(
        "This learner, k-NN, gives each spot the class of the nearest example. [The "
        "line where its guess changes] is its frontier, also called a decision "
        "boundary.",
        ONE | {"n": 2},
        Look(mark=FRONTIER, hide=SCORES),
        free=["points"],
        do="Add three more examples, and watch the line.",
        goal=lambda n: n["examples"] >= 5,
        done="Nobody drew this line. The learner worked it out from the {examples} examples.",
    ),
    Step(
        "To grade a frontier, we ask about test examples, which the learner never "
        "saw: the small dots. [A cross] marks each one that it gets wrong.",
        ONE | {"n": 20, "tests": True},
        Look(mark=the(Dots, color=FOCUS), hide=SCORES),
        reads="Having learned from {examples} examples, it gets {test_accuracy.knn:%} of "
        "{test_examples} right.",
    ),
    Step(
        "Here is [k-NN's frontier] again. Another learner, a decision tree, will now "
        "get the very same examples. It can only ask questions such as “is x above "
        "1?”",
        ONE | {"n": 20},
        Look(mark=FRONTIER, hide=SCORES),
        ask=Question(
            "tree-against-knn",
            "Will the tree's frontier follow this one?",
            ["Almost exactly", "No, it will differ"],
            TWO,
            lambda n: int(n["agreement_area"] < 0.98),
            expected="No, it will differ",
            because="The tree can only cut straight across or up, so [the two frontiers] part "
            "ways. They agree on {agreement_area:%} of the plot.",
        ),
    ),
    Step(
        "Now four learners get {n} examples, and each draws its frontier in its own "
        "color. They disagree in [the yellow areas], where there are few examples to "
        "guide them.",
        {"part": "overlay"},
        Look(tint=the(Area, color=MUTED), hide=the(Dots, color=FOCUS)),
        reads="They agree on {agreement_area:%} of the plot.",
        holds=lambda n: n["disputed_crowding"] < 0.6,
    ),
    Step(
        "Learners that draw very different frontiers can get much the same share of "
        "new examples right: see “test” in [their scores]. They differ mostly where "
        "examples are rare.",
        {},
        Look(mark=SCORES, hide=the(Dots, hollow=True)),
        reads="These four agree on {agreement_examples:%} of the test examples, but on "
        "only {agreement_area:%} of the plot.",
        holds=lambda n: (
            n["agreement_examples"] > n["agreement_area"] + 0.1
            and np.ptp(list(n["test_accuracy"].values())) < 0.05
        ),
    ),
]

CHALLENGES = [
    Challenge(
        "fool-naive-bayes",
        "Draw at least 10 examples of each class, so that naive Bayes gets at most "
        "60% of them right while k-NN, with five neighbors, gets 95% or more.",
        {"panels": 2, "panel1": "naive-bayes", "panel2": "knn", "k": 5, "points": BLANK},
        ["points"],
        _fools_bayes,
        hint="Naive Bayes looks at x and at y separately. Put a clump in each corner, "
        "with A in two opposite corners and B in the other two.",
        done="Naive Bayes gets {train_accuracy.naive-bayes:%} and k-NN "
        "{train_accuracy.knn:%}. A learner fails where its assumptions do.",
    )
]
