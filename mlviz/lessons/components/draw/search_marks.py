"""What the charts of every search share: a score shaded like a relief map, and the way taken."""

from typing import Any

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scene import Area, Key, Mark
from mlviz.figures.theme import FOCUS, SAMPLE
from mlviz.geometry.lattice import above_zero
from mlviz.learners.columns import Matrix

SHADING_KEY = Key("bluer is better", SAMPLE, "area")
PLAIN: dict[str, Any] = {"size": 17, "bold": False}
# The share of the plane that lies outside each contour: they crowd around the best.
OUTSIDE = 1 - np.linspace(0.08, 0.92, 9) ** 2


def shading(across: Matrix, up: Matrix, scores: Matrix) -> list[Mark]:
    levels = np.unique(np.quantile(scores, OUTSIDE))
    return [Area(above_zero(across, up, scores - level), SAMPLE, 0.085) for level in levels]


def trail(plot: Plot, xs: Any, ys: Any, size: float = 7) -> None:
    """The steps so far. The last is the largest."""
    plot.curve(xs, ys, FOCUS, width=2.5)
    plot.dots(xs, ys, FOCUS, size=size)
    plot.dots(xs[-1], ys[-1], FOCUS, size=15)
