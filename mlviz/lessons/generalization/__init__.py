"""Why not test on the training set?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.generalization import folds, labels, selection, tuning
from mlviz.lessons.generalization.compute.contamination import CHANCE, TRIES
from mlviz.lessons.generalization.settings import END, Settings
from mlviz.lessons.generalization.tour import CHALLENGES, TOUR
from mlviz.wording import percent

PARTS = Parts(
    {
        "labels": Part(labels.run, labels.show),
        "folds": Part(folds.run, folds.show),
        "tuning": Part(tuning.run, tuning.show),
        "selection": Part(selection.run, selection.show),
    }
)


def _gain_vanishes(least: float, numbers: Numbers) -> bool:
    return numbers["test_accuracy"] >= least and abs(numbers["sealed_accuracy"] - CHANCE) < 0.05


LINE = {"learner": "logistic"}
TUNED = {"part": "tuning", "tries": TRIES}
OPENED = {"opened": True}
DEFAULTS = Settings()

LESSON = Lesson(
    slug="generalization",
    name="Generalization",
    title="Why not test on the training set?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["learner", "data", "folds", "n", "x", "y", "test_examples", "select", "keep"],
        folded=["noise", "classes"],
        lecture=["part", "learner", "select"],
    ),
    presets=[
        Preset("A line cannot memorize", LINE),
        Preset(
            "Ten folds of penguins", {"part": "folds", "data": "penguins", "folds": 10, "step": END}
        ),
        Preset("Try every knob", TUNED),
        Preset("Split first, then select", {"part": "selection", "select": "after"}),
    ],
    claims=[
        Claim(
            "A decision tree is perfect on its training set, with real labels or random ones.",
            lambda n: n["train_accuracy"] == {"real": 1, "random": 1},
        ),
        Claim(
            "On the test set it does well with real labels, and like a coin with random ones.",
            lambda n: (
                n["test_accuracy"]["real"] > 0.75
                and abs(n["test_accuracy"]["random"] - CHANCE) < 0.1
            ),
        ),
        Claim(
            "Logistic regression gets under 70% of the random training labels right.",
            lambda n: n["train_accuracy"]["random"] < 0.7,
            LINE,
        ),
        Claim(
            "Cross-validation comes within ten points of the tree's accuracy on new examples.",
            lambda n: abs(n["cross_validated_accuracy"] - n["test_accuracy"]) < 0.1,
            {"part": "folds"},
            quotes=["within 10 points"],
        ),
        Claim(
            "On noise, the best of 200 tries tests at 65% or more, but at chance when sealed.",
            lambda n: _gain_vanishes(0.65, n),
            TUNED | OPENED,
            quotes=["reaches 65% or more"],
        ),
        Claim(
            "On noise, selecting before splitting tests at 75% or more, but at chance when sealed.",
            lambda n: _gain_vanishes(0.75, n),
            {"part": "selection"} | OPENED,
            quotes=["scores 75% or more"],
        ),
    ],
    questions=[
        Question(
            "random-labels",
            "Give 1-NN 500 examples with random labels. What will its training accuracy be?",
            ["Under 60%", "From 60% to 95%", "Over 95%"],
            {"learner": "1-nn", "n": 500},
            lambda n: (
                (n["train_accuracy"]["random"] >= 0.6) + (n["train_accuracy"]["random"] > 0.95)
            ),
            expected="Over 95%",
            because="Each training example is its own nearest neighbor, so 1-NN repeats any "
            "label. Both training panels say 100%, and only the test panels differ.",
        ),
        Question(
            "large-test-set",
            "You try 200 settings on pure noise, but your test set has 1,000 examples. "
            "What will the best one score on it?",
            ["50% or less", "Between 50% and 60%", "60% or more"],
            TUNED | {"test_examples": 1000},
            lambda n: (n["test_accuracy"] > 0.5) + (n["test_accuracy"] >= 0.6),
            expected="Between 50% and 60%",
            because="Luck evens out over 1,000 examples, but the best of 200 tries is still a "
            "little lucky. The outlined square scores {test_accuracy:%}.",
        ),
    ],
    why_values={
        "chance": percent(CHANCE),
        "test_examples": DEFAULTS.test_examples,
        "tries": TRIES,
        "features": DEFAULTS.features,
        "keep": DEFAULTS.keep,
    },
    builds_on=["frontiers"],
    tour=TOUR,
    challenges=CHALLENGES,
)
