"""Which features should stay? A filter against forward and backward search."""

from mlviz.experiments.feature_filter import BINS
from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.feature_selection.experiment import run
from mlviz.lessons.feature_selection.settings import Settings
from mlviz.lessons.feature_selection.tour import CHALLENGES, TOUR
from mlviz.lessons.feature_selection.view import show

XOR, AREA = {"data": "xor"}, {"data": "area"}


def _lead(n: Numbers) -> float:
    return n["test_accuracy"]["forward"] - n["test_accuracy"]["filter"]


LESSON = Lesson(
    slug="feature-selection",
    name="Feature selection",
    title="Which features should stay?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(sidebar=["data", "learner", "keep", "budget"], lecture=["data", "learner"]),
    presets=[
        Preset("XOR fools forward search", XOR),
        Preset("Backward search solves XOR", XOR | {"search": "backward"}),
        Preset("Area from length and width", AREA),
        Preset("64 pixels, 100 fits", {"data": "digits", "learner": "tree", "budget": 100}),
    ],
    claims=[
        Claim(
            "The filter keeps the exam twice, and so misses the homework.",
            lambda n: n["kept"]["filter"] == ["exam", "exam copy"],
            quotes=["keeping two features, it keeps the exam twice and misses the homework"],
        ),
        Claim(
            "Forward search keeps one exam and the homework, and beats the filter on the test set.",
            lambda n: n["kept"]["forward"] == ["exam", "homework"] and _lead(n) > 0.05,
        ),
        Claim(
            "A quarter of the rows are sealed for the test.",
            lambda n: 4 * n["examples"]["test"] == sum(n["examples"].values()),
            quotes=["a quarter of the rows"],
        ),
        Claim(
            "On XOR, forward search takes the hint and stops, without x1 or x2.",
            lambda n: n["kept"]["forward"] == ["hint"],
            XOR,
        ),
        Claim(
            "On XOR, the filter sees next to nothing in x1 or x2.",
            lambda n: max(n["gain"]["x1"], n["gain"]["x2"]) < 0.02,
            XOR,
        ),
        Claim(
            "On XOR, backward search keeps x1 and x2, and gets every test example right.",
            lambda n: not n["missed"]["backward"] and n["test_accuracy"]["backward"] == 1,
            XOR,
        ),
        Claim(
            "Length and width each help alone, so both forward search and the filter find them.",
            lambda n: not n["missed"]["forward"] and not n["missed"]["filter"],
            AREA,
        ),
    ],
    questions=[
        Question(
            "bayes-on-xor",
            "Backward search keeps x1 and x2 for 5-NN on XOR. How will it do for naive Bayes, "
            "which judges each feature by itself?",
            ["It scores over 90% again", "It scores 90% or less"],
            XOR | {"search": "backward", "learner": "naive-bayes"},
            lambda n: int(n["test_accuracy"]["backward"] <= 0.9),
            expected="It scores 90% or less",
            because="A wrapper keeps only what its learner can use, and naive Bayes cannot "
            "combine x1 with x2. So the search drops them, and its bar under Test ends "
            "at {test_accuracy.backward:.1%}.",
        ),
        Question(
            "third-feature",
            "The filter kept the exam twice. Let it keep three features: which is the third?",
            ["Homework", "One that has nothing to do with passing"],
            {"keep": 3},
            lambda n: int("homework" not in n["kept"]["filter"]),
            expected="Homework",
            because="Under Filter, homework has the third longest bar, at {gain.homework:.2f} "
            "bits. It tells less than the exam, but far more than a shoe size.",
        ),
    ],
    builds_on=["choose-k", "juntas"],
    why_values={"bins": BINS},
    tour=TOUR,
    challenges=CHALLENGES,
)
