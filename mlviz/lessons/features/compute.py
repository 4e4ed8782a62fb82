"""Features made by formula, on a square plane, and Boolean features taken in groups."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from sklearn.base import ClassifierMixin

from mlviz.data.box import Box
from mlviz.data.patterns import PATTERNS, Classes, Floats, sample
from mlviz.data.plane import TEST_EXAMPLES, Feature, Plane
from mlviz.experiments.feature_filter import feature_gain
from mlviz.learners.columns import Matrix, Rows
from mlviz.learners.information import entropy
from mlviz.learners.weights.constructed_features import FORMULAS, LinearOnFormulas, construct
from mlviz.wording import decimal

# In a square around the origin, x and y weigh alike in a formula.
EDGE = 2.0
SQUARE = Box(-EDGE, -EDGE, EDGE, EDGE)
# Each pattern's own thickness, and the factor on x that fits it into the square.
SHAPES = {"circles": (0.14, 1.0), "xor": (0.0, 0.5), "moons": (0.1, 0.65), "spirals": (0.0, 0.6)}
SHAPES |= {"clusters": (0.0, 0.75), "checkerboard": (0.0, 0.5)}
# The lifted examples stay between this far below the origin and this far above it.
HALF_HEIGHT = 1.7
_TICKS = np.linspace(-EDGE, EDGE, 41)
_GRID = np.stack(np.meshgrid(_TICKS, _TICKS), axis=-1).reshape(-1, 2)
BOOLEAN_FEATURES = 12
# No cut falls between values that are closer than this: they are equal but for rounding.
ROUNDING = 1e-9


@lru_cache(maxsize=32)
def square_plane(id: str, n: int, noise: float, seed: int) -> Plane:
    thickness, squeeze = SHAPES[id]
    pattern = PATTERNS[id][1](2, float(np.hypot(thickness, noise)))

    def draw(count: int, stream: int) -> tuple[Floats, Classes]:
        points, classes = sample(pattern, 2 * count + 20, np.random.default_rng([seed, stream]))
        points = points * (squeeze, 1)
        inside = np.abs(points[:, 0]) <= EDGE
        return points[inside][:count], classes[inside][:count]

    return Plane(*draw(n, 0), *draw(TEST_EXAMPLES, 1), ("A", "B"), SQUARE)


def into_square(plane: Plane) -> Plane:
    """The same examples, centered and rescaled. A note says what x and y now stand for."""
    box = plane.box
    x, y = (
        Feature(feature.name, feature.in_units(middle), feature.span * size / (2 * EDGE))
        for feature, middle, size in zip(plane.features, box.from_unit(0.5), box.size, strict=True)
    )
    note = f"In a formula, x stands for {_rescaling(x)}, and y for {_rescaling(y)}."
    return replace(
        plane,
        points=SQUARE.from_unit(box.to_unit(plane.points)),
        test_points=SQUARE.from_unit(box.to_unit(plane.test_points)),
        bounds=SQUARE,
        features=(x, y),
        notes=(note, *plane.notes),
    )


def _rescaling(feature: Feature) -> str:
    shift, span = (rounded(value, feature.span) for value in (abs(feature.low), feature.span))
    return f"({feature.name} {'+' if feature.low < 0 else '−'} {shift}) / {span}"


def rounded(value: float, span: float = 1) -> str:
    """To a hundredth of `span`, or finer."""
    return decimal(value, max(2 - math.floor(math.log10(span)), 0))


def scored_on(plane: Plane) -> str:
    """A drawing made from scratch has no test examples, so it is scored on its own."""
    return "test" if len(plane.test_points) else "training"


def accuracy(learner: ClassifierMixin, plane: Plane) -> float:
    """Fits the learner, and scores it."""
    learner.fit(plane.points, plane.classes)
    if scored_on(plane) == "test":
        return learner.score(plane.test_points, plane.test_classes)
    return learner.score(plane.points, plane.classes)


class Lifting:
    """A linear learner's added features as a height, over which its frontier is one flat plane.

    One added feature is the height itself. Several are mixed as the learner weighs them.
    `share` runs from 0, flat on the floor, to 1, fully lifted.
    """

    def __init__(self, model: LinearOnFormulas, share: float = 1) -> None:
        self.model = model
        weights = model.weights_[2:]
        self.heaviest = max(weights, key=abs, default=0) or 1
        self.mix = weights / self.heaviest
        heights = construct(model.added, _GRID) @ self.mix
        self.lowest, self.span = heights.min(), np.ptp(heights)
        self.stretch = share * 2 * HALF_HEIGHT / self.span if self.span else 0

    def place(self, points: Matrix) -> Matrix:
        heights = construct(self.model.added, points) @ self.mix
        return np.column_stack([points, (heights - self.lowest) * self.stretch - HALF_HEIGHT])

    @property
    def plane(self) -> tuple[Matrix, float] | None:
        """The normal and offset that give the learner's score at every lifted point.

        There is none while the learner uses a height that is not shown.
        """
        level, offset = self.model.weights_[:2], self.model.offset_
        if not self.stretch:
            return None if self.span else (np.append(level, 0), offset)
        upward = self.heaviest / self.stretch
        return np.append(level, upward), offset + self.heaviest * self.lowest + upward * HALF_HEIGHT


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
    gains[np.diff(values, axis=0) <= ROUNDING] = -1

    candidates = []
    for j, (name, i) in enumerate(zip(FORMULAS, gains.argmax(axis=0), strict=True)):
        sides = (below[i, j], above[i, j]) if gains[i, j] >= 0 else (ones / n, ones / n)
        low, high = (int(share > 0.5) for share in sides)
        cut = float(values[i, j] + values[i + 1, j]) / 2
        candidates.append(Candidate(name, max(float(gains[i, j]), 0.0), cut, low, high))
    return sorted(candidates, key=lambda candidate: -round(candidate.gain, 12))


def boolean_examples(concept: str, k: int, n: int, rng: np.random.Generator) -> tuple[Rows, Rows]:
    """Fair coin flips. The class is the "xor" or the "and" of the first k."""
    X = rng.integers(2, size=(n, BOOLEAN_FEATURES))
    ones = X[:, :k].sum(axis=1)
    return X, ones % 2 if concept == "xor" else (ones == k).astype(np.intp)


@dataclass(frozen=True)
class Group:
    """Features taken together as one, whose value is the pattern of their bits."""

    members: tuple[int, ...]
    gain: float
    # Patterns x classes.
    counts: Rows

    def predict(self, X: Rows) -> Rows:
        """The commoner class among the examples that had the same pattern."""
        return self.counts.argmax(axis=1)[_patterns(X, self.members)]


def together(X: Rows, y: Rows, members: Sequence[int]) -> Group:
    patterns = _patterns(X, members)
    counts = np.bincount(2 * patterns + y, minlength=2 ** (len(members) + 1)).reshape(-1, 2)
    return Group(tuple(members), feature_gain(patterns, y), counts)


def _patterns(X: Rows, members: Sequence[int]) -> Rows:
    return X[:, list(members)] @ 2 ** np.arange(len(members))[::-1]
