"""Can a better feature beat a better learner?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.features import lift, rank, xor
from mlviz.lessons.features.settings import Settings
from mlviz.lessons.features.tour import CHALLENGES, TOUR
from mlviz.wording import as_shown

PARTS = Parts(
    {
        "lift": Part(lift.run, lift.show),
        "rank": Part(rank.run, rank.show),
        "xor": Part(xor.run, xor.show),
    }
)


def _solved(numbers: Numbers) -> bool:
    return numbers["accuracy"]["linear"] < 0.75 and numbers["accuracy"]["with_features"] > 0.93


def _winner(numbers: Numbers) -> int:
    """0 for the linear learner with its features, 1 for the SVM, and 2 for a tie."""
    linear, svm = (as_shown(numbers["accuracy"][id]) for id in ("with_features", "svm"))
    return 2 if linear == svm else int(svm > linear)


SADDLE = {"data": "xor", "features": "product"}
SCARCE = SADDLE | {"n": 80}
TRUE_THREE = {"part": "xor", "group": "x1,x2,x3"}

LESSON = Lesson(
    slug="features",
    name="Better features",
    title="Can a better feature beat a better learner?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "n", "x", "y", "concept"],
        folded=["noise"],
        lecture=["part", "data", "concept"],
    ),
    presets=[
        Preset("Take the radius away", {"features": ""}),
        Preset("Solve XOR with a product", SADDLE),
        Preset("Search for the moons' feature", {"part": "rank", "data": "moons"}),
        Preset("Hide a class in five features", {"part": "xor", "k": 5}),
    ],
    claims=[
        Claim("A linear learner fails on the circles, and solves them given the radius.", _solved),
        Claim("The two squares also solve the circles.", _solved, {"features": "x2,y2"}),
        Claim("A linear learner fails on XOR, and solves it given the product.", _solved, SADDLE),
        Claim(
            "On XOR, the linear learner with the product beats an SVM without it.",
            lambda n: n["accuracy"]["with_features"] > n["accuracy"]["svm"],
            SADDLE,
        ),
        Claim(
            "The radius does not solve XOR.",
            lambda n: n["accuracy"]["with_features"] < 0.75,
            {"data": "xor"},
        ),
        Claim(
            "An SVM solves the circles with no added feature.",
            lambda n: n["accuracy"]["svm"] > 0.93,
        ),
        Claim(
            "The ranking finds a feature with which the linear learner solves XOR.",
            lambda n: n["accuracy"]["with_picked"] > 0.93,
            {"part": "rank", "data": "xor"},
        ),
        Claim(
            "On the spirals, the first candidate helps a lot, yet errors remain.",
            lambda n: n["accuracy"]["linear"] + 0.2 < n["accuracy"]["with_picked"] < 0.97,
            {"part": "rank", "data": "spirals"},
        ),
        Claim(
            "Under the XOR of three, no feature gains 0.01 bits, and the ranking's top three fail.",
            lambda n: max(n["gain"].values()) < 0.01 and n["group_accuracy"] < 0.56,
            {"part": "xor"},
        ),
        Claim(
            "Together, the three tell the class exactly.",
            lambda n: n["group_gain"] > 0.99 and n["group_accuracy"] == 1,
            TRUE_THREE,
        ),
        Claim(
            "Under the AND of three, the ranking puts those three first.",
            lambda n: n["relevant_in_top"] == 3,
            {"part": "xor", "concept": "and"},
        ),
    ],
    questions=[
        Question(
            "few-of-xor",
            f"With {SCARCE['n']} examples of XOR, which does better on new ones?",
            ["The linear learner, given x × y", "An SVM on x and y", "A tie"],
            SCARCE,
            _winner,
            expected="The linear learner, given x × y",
            because="The product tells the class outright, while the SVM has to piece the "
            "pattern together from 80 examples. On the right, one flat cut separates the "
            "lifted classes.",
        ),
        Question(
            "three-of-four",
            "The class is the XOR of four features, and you know three. How much do they tell?",
            ["Under 0.1 bits", "From 0.1 to 0.6 bits", "Over 0.6 bits"],
            TRUE_THREE | {"k": 4},
            lambda n: (n["group_gain"] >= 0.1) + (n["group_gain"] > 0.6),
            expected="Under 0.1 bits",
            because="The fourth feature flips the class half the time, whatever the other three "
            "are. So every pattern's bar on the right is about half A and half B.",
        ),
    ],
    builds_on=["frontiers", "feature-selection", "grow-a-tree"],
    why_values={"examples": Settings.n},
    tour=TOUR,
    challenges=CHALLENGES,
)
