"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Button, Dots, Key, Label, Line
from mlviz.figures.theme import learner_style
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

KNN = the(Line, color=learner_style("knn")[0])
TREE_COLOR = learner_style("tree")[0]
NO_TREE = [the(Line, color=TREE_COLOR), the(Dots, color=TREE_COLOR), the(Label, text="tree")]

TOUR = [
    Step(
        "Each row is an example with two yes-or-no features, [x1 and x2], and its "
        "class is yes when both are 1. To classify the query on top, 1-NN copies the "
        "examples that differ from it in the fewest features.",
        {"irrelevant": 0},
        Look(
            "bits",
            mark=the(Label, text="^x[12]$"),
            hide=[the(TITLE), the(Label, text="irrelevant"), the(Key)],
        ),
        reads="It gets {knn_accuracy:%} of queries right.",
    ),
    Step(
        "Now add [{irrelevant} irrelevant bits], set by coin flips. They have "
        "nothing to do with the class. But 1-NN cannot know that, and counts a "
        "difference in any of them just as it counts one in x1 or x2.",
        {"irrelevant": 8},
        Look("bits", mark=the(Label, text="irrelevant"), hide=the(TITLE)),
    ),
    Step(
        "The more irrelevant bits there are, the more they decide who is nearest. "
        "[The red line] is 1-NN's score, and the dashed one is the score for always "
        "saying no.",
        {"irrelevant": 0},
        Look("accuracy", mark=KNN, hide=[*NO_TREE, the(Button)]),
        free=["irrelevant"],
        do="Add irrelevant features until 1-NN does worse than always saying no.",
        goal=lambda n: n["knn_accuracy"] < n["default_accuracy"],
        done="With {irrelevant} of them it scores {knn_accuracy:.1%}, though x1 and x2 "
        "still tell the class exactly.",
    ),
    Step(
        "With {irrelevant} irrelevant bits, [1-NN] is lost. A decision tree works "
        "differently: it asks about one feature at a time, and picks the most "
        "telling one first.",
        {"irrelevant": 98},
        Look("accuracy", mark=KNN, hide=NO_TREE),
        holds=lambda n: n["knn_accuracy"] < 0.77,
        ask=Question(
            "tree-among-98",
            "How will the tree do, from the same 100 examples?",
            ["As badly", "A little better", "Over 95%"],
            {"irrelevant": 98},
            lambda n: int(np.digitize(n["tree_accuracy"], [0.77, 0.95])),
            expected="Over 95%",
            because="[The tree] finds that x1 and x2 are the telling features, and has no need "
            "of the rest. It scores {tree_accuracy:%}.",
        ),
        then=Look("accuracy", mark=the(Line, color=TREE_COLOR)),
    ),
    Step(
        "Irrelevant features are not harmless. In a distance they outvote the few "
        "that matter, and [1-NN] sinks. Choose your features first, or use a learner "
        "that chooses them for you.",
        {},
        Look("accuracy", mark=KNN),
        holds=lambda n: n["knn_curve"][-1] < n["knn_curve"][0] - 0.2,
    ),
]

CHALLENGES = [
    Challenge(
        "fool-the-tree",
        "The tree can be fooled too. With at least 10 examples, bring its score under 85%.",
        {"irrelevant": 0, "n": 50},
        ["irrelevant", "n"],
        lambda n: n["n"] >= 10 and as_shown(n["tree_accuracy"]) < 0.85,
        hint="Among many coin flips and few examples, some bit will match the class by luck.",
        done="With {n} examples and {irrelevant} irrelevant features, the tree often "
        "picks a lucky bit, and scores {tree_accuracy:%}.",
        look=Look("accuracy"),
    )
]
