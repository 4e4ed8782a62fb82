"""k-NN at each of several k, judged on training, tuning and test examples."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mlviz.data.dataset import split
from mlviz.data.patterns import Classes, Floats, sample
from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.experiments.comparison import Fit
from mlviz.learners.columns import Bits

# Odd, so that two classes seldom tie, and sparser where one more neighbor changes little.
KS = (1, 3, 5, 7, 9, 15, 25, 35, 49, 75, 99)
MOST_TUNING = 1000


class Sets(NamedTuple):
    # The training and the test examples: the tuning examples are not among them.
    plane: Plane
    tuning_points: Floats
    tuning_classes: Classes

    def tuning_wrong(self, fit: Fit) -> Bits:
        return fit.model.predict(self.tuning_points) != self.tuning_classes


def set_aside(plane: Plane, count: int, seed: int) -> Sets:
    """To tune on: `count` fresh examples of a pattern, or a third of a real set's own.

    Leave-one-out asks for none, and then all of a real set's examples train.
    """
    if plane.truth:
        points, classes = sample(plane.truth, MOST_TUNING, np.random.default_rng([seed, 2]))
        return Sets(plane.trimmed(points), points[:count], classes[:count])
    train, tuning = split(plane.classes, seed, test_share=1 / 3)
    if not count:
        # They go last, so that an erased example keeps its place under either way of tuning.
        train, tuning = np.concatenate([train, tuning]), tuning[:0]
    if (count and not len(tuning)) or not len(plane.test_points):
        raise InputError(
            "This table has too few rows to split into training, tuning and test sets. "
            "Use one with several rows of each class."
        )
    return Sets(plane.subset(train), plane.points[tuning], plane.classes[tuning])


def divide_drawing(plane: Plane, tune: bool = True) -> Sets:
    """Every third example of each class tests and, to `tune`, every third of the others does."""
    rest = plane.with_test_set()
    tunes = rest.every_third() & tune
    return Sets(rest.subset(~tunes), rest.points[tunes], rest.classes[tunes])


def error(wrong: Bits) -> float:
    return round(float(wrong.mean()), 12)


def tied_lowest(ks: Sequence[int], errors: Sequence[float]) -> list[int]:
    return [k for k, error in zip(ks, errors, strict=True) if error == min(errors)]


def lowest(ks: Sequence[int], errors: Sequence[float]) -> int:
    """The k with the lowest error. A tie goes to the largest, whose frontier is the smoothest."""
    return max(tied_lowest(ks, errors))
