"""What do irrelevant features cost?"""

import math

from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.lessons.juntas.compute import MOST_IRRELEVANT, RELEVANT
from mlviz.lessons.juntas.outvoting import run, show
from mlviz.lessons.juntas.settings import Settings
from mlviz.lessons.juntas.tour import CHALLENGES, TOUR
from mlviz.wording import as_shown, percent

YES_SHARE = 0.5**RELEVANT
MOST = {"irrelevant": 98}
MORE_DATA = {"irrelevant": 98, "n": 1000}

LESSON = Lesson(
    slug="juntas",
    name="Irrelevant features",
    title="What do irrelevant features cost?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(sidebar=["n"], lecture=["n"]),
    presets=[
        Preset("Only the two that matter", {"irrelevant": 0}),
        Preset("Bury them in 98", MOST),
        Preset("Ten times the data", MORE_DATA),
    ],
    claims=[
        Claim(
            "Given 100 examples and no irrelevant features, 1-NN is perfect.",
            lambda n: n["knn_curve"][0] == 1,
            quotes=["Given 100 examples and no irrelevant features, 1-NN is perfect"],
        ),
        Claim(
            "With 98, it does worse than always saying no.",
            lambda n: n["knn_curve"][-1] < n["default_accuracy"],
        ),
        Claim(
            "With 100 examples, the tree stays above 95% throughout.",
            lambda n: min(n["tree_curve"]) > 0.95,
            quotes=["With 100 examples it stays above 95% throughout"],
        ),
        Claim(
            "With 8 irrelevant features and 100 examples, 1-NN scores about 90%.",
            lambda n: abs(n["knn_curve"][n["counts"].index(8)] - 0.9) < 0.025,
        ),
        Claim(
            "With ten times the data and 98 irrelevant features, 1-NN is still below 77%.",
            lambda n: n["knn_accuracy"] < 0.77,
            MORE_DATA,
            quotes=["Even 1,000 examples leave it below 77% there"],
        ),
    ],
    questions=[
        Question(
            "more-examples",
            "With 8 irrelevant features and 100 examples, 1-NN scores about 90%. "
            "What will it score with 1,000 examples?",
            ["Still about 90%", "About 95%", "Nearly 100%"],
            {"irrelevant": 8, "n": 1000},
            lambda n: (n["knn_accuracy"] > 0.925) + (n["knn_accuracy"] > 0.975),
            expected="Nearly 100%",
            because="Ten bits make only 1,024 patterns, so among 1,000 examples the query "
            "usually has an exact twin. The red line is at {knn_accuracy:.1%} there, but "
            "still sinks farther right.",
        ),
        Question(
            "tree-on-ten",
            "Give the tree only 10 examples, with 98 irrelevant features. Will it still hold?",
            ["Yes: above 95%", "It slips, but stays above 80%", "No: 80% or less"],
            {"irrelevant": 98, "n": 10},
            lambda n: sum(as_shown(n["tree_accuracy"]) <= edge for edge in (0.95, 0.8)),
            expected="No: 80% or less",
            because="Among 98 coin flips, some will match 10 examples' classes by luck, and the "
            "tree cannot tell them from x1 and x2. Its green line ends at "
            "{tree_accuracy:%}.",
        ),
    ],
    builds_on=["curse", "neighbors"],
    why_values={
        "most": MOST_IRRELEVANT,
        "stray": round(math.sqrt(MOST_IRRELEVANT) / 2),
        "default": percent(1 - YES_SHARE),
        "copying": percent((1 - YES_SHARE) ** 2 + YES_SHARE**2, 1),
    },
    tour=TOUR,
    challenges=CHALLENGES,
)
