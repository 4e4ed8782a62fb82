"""A score over a plane, shaded like a relief map: bluer is better."""

import numpy as np

from mlviz.figures.scene import Area, Key, Mark
from mlviz.figures.theme import SAMPLE
from mlviz.geometry.lattice import above_zero
from mlviz.learners.columns import Matrix

SHADING_KEY = Key("bluer is better", SAMPLE, "area")
# The share of the plane that lies outside each contour: they crowd around the best.
OUTSIDE = 1 - np.linspace(0.08, 0.92, 9) ** 2


def shading(across: Matrix, up: Matrix, scores: Matrix) -> list[Mark]:
    levels = np.unique(np.quantile(scores, OUTSIDE))
    return [Area(above_zero(across, up, scores - level), SAMPLE, 0.085) for level in levels]
