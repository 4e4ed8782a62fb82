"""Is accuracy the right score?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.errors import alarms, calibration, classes, costs, threshold
from mlviz.lessons.errors.compute.measures import MOST_LUCK
from mlviz.lessons.errors.settings import Settings
from mlviz.lessons.errors.tour import CHALLENGES, RARE, TOUR
from mlviz.wording import exact_percent

PARTS = Parts(
    {
        "threshold": Part(alarms.run, threshold.show),
        "costs": Part(costs.run, costs.show),
        "calibration": Part(calibration.run, calibration.show),
        "classes": Part(classes.run, classes.show),
    }
)
SURE_TREE = {"part": "calibration", "learner": "tree"}

LESSON = Lesson(
    slug="errors",
    name="Kinds of error",
    title="Is accuracy the right score?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "features", "positive", "x", "y", "learner", "share", "miss", "threshold"],
        folded=["n", "noise", "classes"],
        lecture=["part", "share", "miss"],
    ),
    presets=[
        Preset("A rare class", RARE),
        Preset("Heart disease: a miss costs 10", {"part": "costs", "data": "heart", "miss": 10}),
        Preset("A tree that is too sure", SURE_TREE),
        Preset(
            "Which digits get mixed up?", {"part": "classes", "data": "digits", "learner": "tree"}
        ),
    ],
    claims=[
        Claim(
            "With a rare class, accuracy is within a point or two of what no alarms would get.",
            lambda n: abs(n["accuracy"] - n["silent_accuracy"]) < 0.02,
            RARE,
        ),
        Claim(
            "Making a class rare leaves the AUC high.",
            lambda n: n["auc"] > 0.75,
            RARE,
        ),
        Claim(
            "When a miss costs five false alarms, the cheapest threshold is below a half.",
            lambda n: n["best_threshold"] < 0.5 and n["best_cost"] < n["cost"],
            {"part": "costs"},
        ),
        Claim(
            "A full-grown tree's scores are not calibrated.",
            lambda n: n["miscalibrated"],
            SURE_TREE,
        ),
    ],
    questions=[
        Question(
            "precision-when-rare",
            "Only 3% of the examples are B. Lower the threshold to 0.03, so that most of them are "
            "found. What share of the alarms will be right?",
            ["Over two thirds", "About half", "Under a third"],
            RARE | {"threshold": 0.03},
            lambda n: (n["precision"] <= 2 / 3) + (n["precision"] < 1 / 3),
            expected="Under a third",
            because="Only {false_alarm_rate:%} of the As raise an alarm, but there are so many of "
            "them that this makes {confusion.fp} false alarms, against {confusion.tp} true ones.",
        )
    ],
    builds_on=["frontiers", "generalization"],
    why_values={"luck": exact_percent(MOST_LUCK)},
    tour=TOUR,
    challenges=CHALLENGES,
)
