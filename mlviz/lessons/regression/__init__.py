"""Which line fits best?"""

from dataclasses import replace

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import HasNumbers, View
from mlviz.lessons.regression import curves, descent, line, outlier
from mlviz.lessons.regression.settings import CURVED, Settings
from mlviz.lessons.regression.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "line": Part(line.run, line.show),
        "descent": Part(descent.run, descent.show),
        "outlier": Part(outlier.run, outlier.show),
        "degree": Part(curves.run_degree, curves.show_degree),
        "penalty": Part(curves.run_penalty, curves.show_penalty),
    }
)


def _show(settings: Settings, result: HasNumbers) -> View:
    # A line is fitted to all of a table's rows, so there is no split to draw again.
    offers_sample = settings.generated or settings.part in CURVED
    return replace(PARTS.show(settings, result), offers_sample=offers_sample)


TOO_BOLD = {"part": "descent", "rate": 0.5, "slope": 0.2, "step": 5}
LASSO = {"part": "penalty", "penalty": "lasso", "strength": 0.003}

LESSON = Lesson(
    slug="regression",
    name="Regression",
    title="Which line fits best?",
    settings=Settings,
    run=PARTS.run,
    show=_show,
    controls=Controls(
        sidebar=["data", "y", "x", "n", "noise", "rate", "penalty", "degree"],
        folded=["bend", "left", "right"],
        lecture=["part", "data", "rate", "penalty"],
    ),
    presets=[
        Preset("Weigh a penguin by its flipper", {"data": "penguins", "best": True}),
        Preset("Steps that are too long", TOO_BOLD),
        Preset("Too many bends", {"part": "degree", "degree": 10}),
        Preset("Lasso drops powers", LASSO),
    ],
    claims=[
        Claim(
            "With a step size of a tenth, gradient descent ends at the least-squares line.",
            lambda n: n["error"] < 1.0001 * n["best_error"],
            {"part": "descent", "rate": 0.1, "step": 50},
        ),
        Claim(
            "With a step size of a half, the error grows.",
            lambda n: n["errors"][-1] > n["errors"][-2],
            TOO_BOLD | {"step": 20},
        ),
        Claim(
            "One outlier takes over a third off the slope.",
            lambda n: n["line"]["slope"] < 2 / 3 * n["line_without"]["slope"],
            {"part": "outlier"},
        ),
        Claim(
            "Ridge shrinks the weights, zeroes none, and lowers the test error.",
            lambda n: (
                n["largest_weight"] < n["unpenalized_largest_weight"] / 3
                and n["zeros"] == 0
                and n["test_error"] < n["unpenalized_test_error"]
            ),
            {"part": "penalty"},
        ),
    ],
    questions=[
        Question(
            "lasso-zeros",
            "Ridge shrinks a polynomial's ten weights, but keeps them all in use. Charge for "
            "their sizes in place of their squares, as lasso does. How many will be exactly zero?",
            ["None", "One or two", "Three or more"],
            LASSO,
            lambda n: (n["zeros"] > 0) + (n["zeros"] > 2),
            expected="Three or more",
            because="A square charges almost nothing for a small weight, but a size charges at the "
            "full rate all the way down. So {zeros} weights are not worth their price.",
        )
    ],
    builds_on=["generalization", "overfitting"],
    predicts_numbers=True,
    tour=TOUR,
    challenges=CHALLENGES,
)
