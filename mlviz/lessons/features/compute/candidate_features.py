"""Many candidate features, each judged by itself on the best single cut through its values."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.patterns import Classes
from mlviz.geometry.box import Box
from mlviz.geometry.contours import argmax_regions
from mlviz.geometry.lattice import Regions
from mlviz.learners.columns import Matrix
from mlviz.learners.information import entropy
from mlviz.learners.weights.constructed_features import FORMULAS, construct

GRID_LINES = 101


@dataclass(frozen=True)
class Candidate:
    """A formula, its best cut, that cut's information gain, and the commoner class on each side."""

    name: str
    gain: float
    cut: float
    below: int
    above: int


def ranked_candidates(points: Matrix, classes: Classes) -> list[Candidate]:
    """For two or more examples of classes 0 and 1. Among equals, the earlier formula leads."""
    values = construct(list(FORMULAS), points)
    order = values.argsort(axis=0)
    values = np.take_along_axis(values, order, axis=0)
    # Row i is the cut that has i + 1 examples below it.
    n, ones = len(classes), classes.sum()
    size, ones_below = np.arange(1, n)[:, None], classes[order].cumsum(axis=0)[:-1]
    below, above = ones_below / size, (ones - ones_below) / (n - size)
    before, low_side, high_side = (entropy(np.array([s, 1 - s])) for s in (ones / n, below, above))
    gains = before - (size * low_side + (n - size) * high_side) / n
    gains[values[1:] == values[:-1]] = -1

    candidates = []
    for j, (name, i) in enumerate(zip(FORMULAS, gains.argmax(axis=0), strict=True)):
        sides = (below[i, j], above[i, j]) if gains[i, j] >= 0 else (ones / n, ones / n)
        low, high = (int(share > 0.5) for share in sides)
        cut = float(values[i, j] + values[i + 1, j]) / 2
        candidates.append(Candidate(name, max(float(gains[i, j]), 0.0), cut, low, high))
    return sorted(candidates, key=lambda candidate: -round(candidate.gain, 12))


def sides_of(score: Callable[[Matrix], Matrix], box: Box) -> Regions:
    """Where a smooth score is at most zero (0), and where it is above (1)."""
    ticks = np.linspace(0, 1, GRID_LINES)
    grid = box.from_unit(np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2))
    scores = score(grid).reshape(GRID_LINES, GRID_LINES)
    halves = argmax_regions(np.arange(2), ticks, ticks, np.array([0 * scores, scores]))
    return {
        side: shapely.transform(shape, box.from_unit)
        for side, shape in halves.items()
        if shape.area > 0
    }
