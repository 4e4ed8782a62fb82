"""How many neighbors?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.choose_k.settings import Settings
from mlviz.lessons.choose_k.tour import CHALLENGES, TOUR
from mlviz.lessons.choose_k.tuning import run, show

OPENED = {"chosen": 1}
FINE = {"data": "checkerboard", "noise": 0}
LEFT_OUT = {"tune_by": "leave-one-out"}
PATIENTS = {"data": "heart"}
OVERLAPPING = {"data": "clusters", "n": 250, "noise": 0.8, "chosen": 1}
FEW = 10


def _behind(numbers: Numbers, who: str) -> float:
    """By how many points a k trails the best on the test set."""
    return round(100 * (numbers[f"{who}_test_error"] - numbers["best_test_error"]), 9)


LESSON = Lesson(
    slug="choose-k",
    name="Choosing k",
    title="How many neighbors?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(
        sidebar=["data", "tune_by", "n", "tuning", "noise", "x", "y"],
        folded=["classes"],
        lecture=["data", "tune_by", "tuning"],
    ),
    presets=[
        Preset(f"Tune on only {FEW}", {"tuning": FEW}),
        Preset("Leave one out", LEFT_OUT),
        Preset("Fine detail, no noise", FINE),
        Preset("Real patients", PATIENTS),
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
            lambda n: _behind(n, "tuned") <= 3,
            OPENED,
            ["nearly always bring you within three points of the best test error"],
        ),
        Claim(
            "So does leave-one-out's, with no tuning examples.",
            lambda n: _behind(n, "tuned") <= 3 and not n["tuning_examples"],
            LEFT_OUT | OPENED,
            ["nearly always comes within three points, with no extra examples"],
        ),
        Claim(
            "On the patients, even k = 1 makes training errors.",
            lambda n: n["train_error"][0] > 0,
            PATIENTS,
        ),
        Claim(
            "On the overlapping clusters, k = 1 alone has the lowest training error.",
            lambda n: n["train_error"][0] < min(n["train_error"][1:]),
            OVERLAPPING,
        ),
        Claim(
            "On a clean checkerboard the best k is 1 or 3.",
            lambda n: n["best_k"] <= 3,
            FINE | OPENED,
            ["of a clean checkerboard it is 1 or 3"],
        ),
    ],
    questions=[
        Question(
            "lowest-training-error",
            "On two noisy, overlapping clusters, you commit to the k with the lowest training "
            "error. How will it do on the test set?",
            ["Best of all", "Within two points of the best", "Further behind"],
            OVERLAPPING,
            lambda n: sum(_behind(n, "chosen") > gap for gap in (0, 2)),
            expected="Further behind",
            because="The training error is lowest at k = 1, which copies every noisy example. On "
            "the chart its purple test error is {chosen_test_error:.1%}, well above the "
            "{best_test_error:.1%} at k = {best_k}.",
        ),
        Question(
            "best-on-spirals",
            "Take just 30 examples from two clean spirals. Which k will test best?",
            ["1 or 3", "5 to 15", "25 or more"],
            {"data": "spirals", "n": 30, "noise": 0, "opened": True},
            lambda n: (n["best_k"] > 3) + (n["best_k"] > 15),
            expected="1 or 3",
            because="With so few examples, the third or fifth nearest often lies on the other "
            "arm. The purple test error is lowest at the left of the chart, at k = "
            "{best_k}.",
        ),
    ],
    why_values={"examples": Settings.n, "tuning": Settings.tuning, "few": FEW, "jump": 100 // FEW},
    builds_on=["neighbors", "generalization"],
    tour=TOUR,
    challenges=CHALLENGES,
)
