"""Which of all the separating lines?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.svm import kernels, lift, margin, yours
from mlviz.lessons.svm.settings import ENDS, Settings
from mlviz.lessons.svm.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "margin": Part(margin.run, margin.show),
        "yours": Part(yours.run, yours.show),
        "kernels": Part(kernels.run, kernels.show),
        "lift": Part(lift.run, lift.show),
    }
)
OVERLAP = {"noise": 0.9, "n": 50, "cost": 1}
NARROW = {"part": "kernels", "gamma": 100, "noise": 0.4}
XOR = {"part": "lift", "data": "xor", "noise": 0.05}

LESSON = Lesson(
    slug="svm",
    name="Support vectors",
    title="Which of all the separating lines?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "x", "y", "kernel", "gamma", "degree", "cost", "n", "noise"],
        folded=ENDS,
        lecture=["part", "data", "kernel", "gamma", "cost"],
    ),
    presets=[
        Preset("Classes that overlap", OVERLAP),
        Preset("Bumps that are too narrow", NARROW),
        Preset("Lift XOR", XOR),
        Preset("Real penguins", {"data": "penguins", "cost": 100}),
    ],
    claims=[
        Claim(
            "As the page opens, two or three examples hold the margin, and none is misplaced.",
            lambda n: 2 <= n["support_vectors"] <= 3 and n["mistakes"] == 0,
        ),
        Claim(
            "Where the classes overlap, some examples need slack.",
            lambda n: n["with_slack"] > 0,
            OVERLAP,
        ),
        Claim(
            "The RBF kernel gets over 95% of the moons right, with under a third of the examples.",
            lambda n: n["test_accuracy"] > 0.95 and n["support_vectors"] < 100 / 3,
            {"part": "kernels"},
        ),
        Claim("Lifted, XOR is nearly parted by a plane.", lambda n: n["right_by_plane"] >= 90, XOR),
    ],
    questions=[
        Question(
            "narrow-bumps",
            "Make each support vector's bump very narrow, with γ = 100. How many of 100 examples "
            "will be support vectors?",
            ["Under a tenth", "About half", "Nearly all"],
            NARROW,
            lambda n: (n["support_vectors"] >= 10) + (n["support_vectors"] > 80),
            expected="Nearly all",
            because="A vote now hardly reaches the next example, so {support_vectors} must vote "
            "for themselves. It gets {train_accuracy:%} of its own right, but {test_accuracy:%} of "
            "new ones.",
        )
    ],
    builds_on=["frontiers", "features"],
    tour=TOUR,
    challenges=CHALLENGES,
)
