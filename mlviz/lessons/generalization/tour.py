"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import FOCUS, TEST
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

SCORE = the(Label, text="%")
TUNED = {"part": "tuning", "tries": 200}

TOUR = [
    Step(
        "A decision tree was trained on these {n} examples. It cut the plane into "
        "boxes, and colored each by its answer. Asked about the same examples, it "
        "gets [a perfect score].",
        {"n": 10},
        Look("real-train", mark=SCORE),
        holds=lambda n: n["train_accuracy"]["real"] == 1,
    ),
    Step(
        "With {n} examples, it is [perfect again]. Does that show that it has learned anything?",
        {},
        Look("real-train", mark=SCORE),
        holds=lambda n: n["train_accuracy"]["real"] == 1,
        ask=Question(
            "shuffled-training",
            "Shuffle the labels, so that there is nothing to learn. What will it score "
            "on its own examples?",
            ["About 50%", "About 75%", "100%"],
            {},
            lambda n: int(np.digitize(n["train_accuracy"]["random"], [0.6, 0.99])),
            expected="100%",
            because="It just cuts until each box holds one class, and gets [the same perfect "
            "score]. So a training score cannot tell learning from memorizing.",
        ),
        then=Look("random-train", mark=SCORE),
    ),
    Step(
        "Now both trees face a test set that they never saw, and a cross marks each "
        "mistake. [Scoring well on new examples] is called generalizing.",
        {},
        Look("real-test", "random-test", mark=SCORE),
        reads="The real labels give {test_accuracy.real:%}, and the shuffled ones "
        "{test_accuracy.random:%}.",
        holds=lambda n: n["test_accuracy"]["real"] > n["test_accuracy"]["random"] + 0.2,
    ),
    Step(
        "Setting examples aside leaves fewer to learn from. Cross-validation deals "
        "them into {folds} folds, trains on all but one, and tests on [the fold held "
        "out]. Then the next fold has its turn.",
        {"part": "folds"},
        Look("rounds", mark=the(Area, outline=TEST)),
        free=["step"],
        do="Press ▶, and go through every round to the average.",
        goal=lambda n: n["step"] > n["folds"],
        done="Every example was tested once, by a tree that had not seen it. The average "
        "is {cross_validated_accuracy:%}.",
    ),
    Step(
        "A test set can be spoiled: this data is pure noise, and each square is one "
        "setting of a learner. We tried all {tries} on a small test set, and kept "
        "[the best].",
        TUNED,
        Look(mark=the(Area, "test", outline=FOCUS)),
        reads="It scores {test_accuracy:%}.",
        free=["opened"],
        do="Open the sealed set, which had no part in that choice.",
        goal=lambda n: n["opened"],
        done="There the same setting scores {sealed_accuracy:%}. It had only been lucky.",
    ),
    Step(
        "What counts is [the score on new examples]. Keep some aside from the very "
        "start, let them influence no choice, and look at them once, at the end.",
        {},
        Look(mark=[the(Label, "real-test"), the(Label, "random-test")], hide=the(CAPTION)),
    ),
]

CHALLENGES = [
    Challenge(
        "fake-a-result",
        "The data is pure noise. Get a test score of 75% or more anyway, on at least "
        "10 test examples.",
        {"part": "tuning", "tries": 0},
        ["tries", "tried", "test_examples", "opened"],
        lambda n: n["test_examples"] >= 10 and as_shown(n.get("test_accuracy", 0)) >= 0.75,
        hint="Try many settings, and make the test set small, so that luck counts for more.",
        done="You have {test_accuracy:%} on noise. The sealed set shows what that is worth.",
    )
]
