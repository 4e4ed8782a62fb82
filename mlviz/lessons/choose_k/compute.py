"""k-NN at each of several k, judged on training, tuning and test examples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mlviz.data.box import Box
from mlviz.data.dataset import split
from mlviz.data.patterns import Classes, Floats, sample
from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.learners.columns import Bits
from mlviz.learners.neighbors.knn import KNN

# Odd, so that two classes seldom tie, and sparser where one more neighbor changes little.
KS = (1, 3, 5, 7, 9, 15, 25, 35, 49, 75, 99)
MOST_TUNING = 1000


class Sets(NamedTuple):
    # The training and the test examples: the tuning examples are not among them.
    plane: Plane
    tuning_points: Floats
    tuning_classes: Classes


def set_aside(plane: Plane, count: int, seed: int) -> Sets:
    """To tune on: `count` fresh examples of a pattern, or a third of a real set's own."""
    if plane.truth:
        points, classes = sample(plane.truth, MOST_TUNING, np.random.default_rng([seed, 2]))
        return Sets(plane.trimmed(points), points[:count], classes[:count])
    train, tuning = split(plane.classes, seed, test_share=1 / 3)
    if not len(tuning) or not len(plane.test_points):
        raise InputError(
            "This table has too few rows to split into training, tuning and test sets. "
            "Use one with several rows of each class."
        )
    return Sets(plane.subset(train), plane.points[tuning], plane.classes[tuning])


def divide_drawing(plane: Plane) -> Sets:
    """Every third example of each class tests, and every third of the others tunes."""
    rest = plane.with_test_set()
    tunes = rest.rank_in_class() % 3 == 2
    return Sets(rest.subset(~tunes), rest.points[tunes], rest.classes[tunes])


@dataclass(frozen=True)
class Fitted:
    """One k, fitted on the training examples alone."""

    model: KNN
    box: Box
    tuning_wrong: Bits

    def error(self, points: Floats, classes: Classes) -> float:
        return round(float(np.mean(self.model.predict(points) != classes)), 12)

    @cached_property
    def regions(self) -> Regions:
        """Traced only for a k that is looked at, so that an edit waits for one frontier."""
        return regions(self.model, self.box)


def fit_k(sets: Sets, k: int) -> Fitted:
    model = KNN(k, scale=False).fit(sets.plane.points, sets.plane.classes)
    wrong = model.predict(sets.tuning_points) != sets.tuning_classes
    return Fitted(model, sets.plane.box, wrong)


def lowest(ks: Sequence[int], errors: Sequence[float]) -> int:
    """The k with the lowest error. A tie goes to the largest, whose frontier is the smoothest."""
    return max(k for k, error in zip(ks, errors, strict=True) if error == min(errors))
