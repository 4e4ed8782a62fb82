"""Do different learners draw the same line?"""

from typing import Any

import numpy as np

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.frontiers import contest, dimensions, match, plane
from mlviz.lessons.frontiers.settings import Settings
from mlviz.lessons.frontiers.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "panels": Part(contest.run, plane.side_by_side),
        "overlay": Part(contest.run, plane.overlaid),
        "match": Part(contest.run, match.show),
        "dimensions": Part(dimensions.run, dimensions.show),
    }
)


def _gaps(numbers: Numbers) -> Any:
    return np.subtract(numbers["examples_by_dimension"], numbers["volume_by_dimension"])


XOR = {"data": "xor", "noise": 0.05, "truth": True}
NOISY = {"data": "moons", "noise": 0.7, "truth": True}
FOUR_SVMS = Settings().after({"spread": "cost1"}).link()

LESSON = Lesson(
    slug="frontiers",
    name="Frontiers",
    title="Do different learners draw the same line?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "n", "noise", "x", "y", "truth", "margins", "shading", "tests"],
        folded=["panels", "classes"],
        lecture=["part", "data", "margins", "shading"],
    ),
    presets=[
        Preset("Where do they disagree?", {"part": "overlay"}),
        Preset("Noise fools 1-NN", NOISY),
        Preset("Real penguins", {"data": "penguins"}),
        Preset("Four SVMs", FOUR_SVMS),
    ],
    claims=[
        Claim(
            "On clusters, the learners agree on far more of the test examples than of the box.",
            lambda n: n["agreement_examples"] > n["agreement_area"] + 0.1,
        ),
        Claim(
            "That gap is wider in 50 dimensions than in 2.",
            lambda n: _gaps(n)[-1] > _gaps(n)[0] + 0.1,
            {"part": "dimensions"},
        ),
        Claim(
            "On noisy moons 1-NN is perfect in training, but well short of the best in test.",
            lambda n: (
                n["train_accuracy"]["knn"] == 1
                and n["test_accuracy"]["knn"] < n["best_accuracy"] - 0.02
            ),
            NOISY,
        ),
        Claim(
            "On XOR, naive Bayes does worst.",
            lambda n: min(n["test_accuracy"], key=n["test_accuracy"].get) == "naive-bayes",
            XOR,
        ),
        Claim(
            "On clusters, an SVM's margin is narrower at C = 100 than at C = 0.01.",
            lambda n: n["margin_area"]["svm@4"] < n["margin_area"]["svm@1"] - 0.2,
            FOUR_SVMS,
        ),
    ],
    questions=[
        Question(
            "worst-on-xor",
            "In XOR data, the class depends on both features together and on neither "
            "alone. Which learner will do worst?",
            ["SVM", "Naive Bayes", "k-NN", "Decision tree"],
            XOR,
            lambda n: int(np.argmin(list(n["test_accuracy"].values()))),
            expected="Naive Bayes",
            because="Naive Bayes judges x and y one at a time, and neither tells the class "
            "alone. In the second panel its frontier misses the dashed true one, and it "
            "gets {test_accuracy.naive-bayes:%} of the test examples.",
        )
    ],
    tour=TOUR,
    challenges=CHALLENGES,
)
