"""What the parts share: when there is no line to fit, and how errors and lines are worded."""

import math

import numpy as np

from mlviz.data.plane import Plane
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers
from mlviz.learners.columns import Matrix
from mlviz.wording import figure, shortened

NEED = "A fit needs two examples, one further right than the other."


def lacking(
    shown: Plane, fitted: Plane, advice: str = "Click to add examples."
) -> NothingToLearn | None:
    if len(np.unique(fitted.points[:, 0].round(9))) > 1:
        return None
    return NothingToLearn(shown, {"error": None}, NEED, advice)


def in_units(plane: Plane, error: float) -> float:
    """A mean squared error, in the target's own units. What is only rounding becomes zero."""
    return round(error, 14) * plane.features[1].span ** 2


def line_in_units(plane: Plane, line: Matrix) -> Numbers:
    x, y = plane.features
    slope = round(float(line[0]), 12) * y.span / x.span
    return {"slope": slope, "intercept": y.in_units(round(float(line[1]), 12)) - slope * x.low}


def columns(plane: Plane) -> Numbers:
    return {"feature": plane.features[0].name, "target": plane.features[1].name}


def equation(plane: Plane, line: Numbers) -> str:
    x, y = plane.features
    # Far from zero, as with years, the two terms nearly cancel, and need more digits.
    largest = max(abs(line["intercept"]), abs(line["slope"] * x.low), y.span)
    digits = min(3 + int(math.log10(largest / y.span)), 10)
    slope, intercept = figure(line["slope"], digits), figure(abs(line["intercept"]), digits)
    sign = "−" if line["intercept"] < 0 else "+"
    return f"{shortened(y.name, 18)} = {slope} × {shortened(x.name, 18)} {sign} {intercept}"
