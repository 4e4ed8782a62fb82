"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Dots, Line
from mlviz.figures.theme import FOCUS, INK, PAPER, TEST, TRAINING
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, Look, the
from mlviz.frame.step import Challenge, Step

FRONTIER = the(Line, "tree", color=INK)
PLAIN = [the(CAPTION), the(Area, "tree", color=FOCUS), the(Area, "tree", color=PAPER)]
TRAINING_ERROR, TEST_ERROR = the(Line, color=TRAINING), the(Line, color=TEST)

TOUR = [
    Step(
        "A decision tree cuts the plane into boxes, called leaves. With [one cut] it "
        "has two, which is too simple to follow these curved classes: that is "
        "underfitting.",
        {"leaves": 2},
        Look("tree", mark=FRONTIER, hide=PLAIN),
        reads="It gets {train_error:%} of its own training examples wrong.",
    ),
    Step(
        "More leaves let [the frontier] follow the examples more closely. But about "
        "one example in five has been given the wrong class, as happens in real data.",
        {"leaves": 2},
        Look("tree", mark=FRONTIER, hide=PLAIN),
        reads="The training error is {train_error:.1%}.",
        free=["leaves"],
        do="Press ▶, or slide to the end, until the tree makes no mistake.",
        goal=lambda n: n["train_error"] == 0,
        done="It took {leaves} leaves, many of them just to hold one wrong example.",
    ),
    Step(
        "This chart shows [the training error] for each size of tree. It falls all "
        "the way to zero.",
        {},
        Look("errors", mark=TRAINING_ERROR, hide=[TEST_ERROR, the(Dots, color=TEST)]),
        holds=lambda n: n["train_errors"][-1] == 0,
        ask=Question(
            "error-on-new-examples",
            "What will the error on new examples do as the tree grows?",
            ["Keep falling", "Fall, then rise"],
            {},
            lambda n: int(n["full_test_error"] > n["best_test_error"] + 0.02),
            expected="Fall, then rise",
            because="[The test error] is lowest at {best_leaves} leaves, {best_test_error:.1%}, "
            "and climbs to {full_test_error:.1%}. Past {best_leaves} leaves, the tree is "
            "learning noise. That is overfitting.",
        ),
        then=Look("errors", mark=TEST_ERROR),
    ),
    Step(
        "One remedy is to charge a penalty for each leaf, so that a cut stays only "
        "if it mends enough mistakes. This is called regularization. Watch [the test "
        "error] as the penalty grows.",
        {"part": "penalty", "penalty": 0},
        Look(mark=TEST_ERROR, hide=PLAIN),
        free=["penalty"],
        do="Click a penalty that lowers the test error by 2 points or more.",
        goal=lambda n: n["test_error"] <= n["full_test_error"] - 0.02,
        done="With {leaves} leaves it is {test_error:.1%}, down from {full_test_error:.1%}.",
    ),
    Step(
        "Too simple a model misses the pattern, and too complex a one fits the "
        "noise. The training error shows only the first fault. To see both, watch "
        "[the error on new examples].",
        {},
        Look("errors", mark=TEST_ERROR),
        holds=lambda n: n["best_test_error"] < min(n["test_errors"][0], n["full_test_error"]),
    ),
]

CHALLENGES = [
    Challenge(
        "fool-cross-validation",
        "Even cross-validation can be overfitted. Make the error that it promises at "
        "least 15 points lower than the real test error.",
        {"part": "choices", "choices": 1, "noise": 0},
        ["choices", "noise"],
        lambda n: n["test_error"] - n["cross_validation_error"] >= 0.15,
        hint="Every choice that it makes is a chance to be lucky, and noise gives luck more room.",
        done="After {choices:#choice} it promises {cross_validation_error:.1%}, and you "
        "get {test_error:.1%}.",
    )
]
