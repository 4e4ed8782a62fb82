"""How many neighbors?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.lessons.choose_k.settings import Settings
from mlviz.lessons.choose_k.tuning import run, show

OPENED = {"chosen": 1}
FINE = {"data": "checkerboard", "noise": 0}

LESSON = Lesson(
    slug="choose-k",
    name="Choosing k",
    title="How many neighbors?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(
        sidebar=["data", "n", "tuning", "noise", "x", "y"],
        folded=["classes"],
        lecture=["data", "tuning"],
    ),
    presets=[
        Preset("Tune on only 10", {"tuning": 10}),
        Preset("Fine detail, no noise", FINE),
        Preset("Real patients", {"data": "heart"}),
    ],
    claims=[
        Claim(
            "On noisy circles, k = 1 makes no training error, yet is not the best on the test set.",
            lambda n: n["train_error"][0] == 0 and n["test_error"][0] > n["best_test_error"] + 0.02,
            OPENED,
        ),
        Claim(
            "There the largest k is far worse than the best, too.",
            lambda n: n["test_error"][-1] > n["best_test_error"] + 0.05,
            OPENED,
        ),
        Claim(
            "The tuning set's choice comes within three points of the best test error.",
            lambda n: n["tuned_test_error"] <= n["best_test_error"] + 0.03,
            OPENED,
        ),
        Claim(
            "On a clean checkerboard the best k is 1 or 3.",
            lambda n: n["best_k"] <= 3,
            FINE | OPENED,
        ),
    ],
    questions=[
        Question(
            "lowest-training-error",
            "On two noisy, overlapping clusters, you commit to the k with the lowest training "
            "error. How will it do on the test set?",
            ["Best of all", "Within two points of the best", "Further behind"],
            {"data": "clusters", "noise": 0.8, "chosen": 1},
            lambda n: sum(n["chosen_test_error"] > n["best_test_error"] + gap for gap in (0, 0.02)),
            expected="Further behind",
        ),
        Question(
            "best-on-spirals",
            "Take just 30 examples from two clean spirals. Which k will test best?",
            ["1 or 3", "5 to 15", "25 or more"],
            {"data": "spirals", "n": 30, "noise": 0.05, "chosen": 9, "k": 9},
            lambda n: (n["best_k"] > 3) + (n["best_k"] > 15),
            expected="1 or 3",
        ),
    ],
    builds_on=["darts", "neighbors"],
)
