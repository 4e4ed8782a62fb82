"""k-NN at each of several k, judged on training, tuning and test examples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mlviz.data.dataset import split
from mlviz.data.patterns import Classes, Floats, sample
from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.experiments.comparison import fit_plane
from mlviz.experiments.pool import gather
from mlviz.geometry.lattice import Regions

# Odd, so that two classes seldom tie, and sparser where one more neighbor changes little.
KS = (1, 3, 5, 7, 9, 15, 25, 35, 49, 75, 99)
MOST_TUNING = 1000


@dataclass(frozen=True)
class Trial:
    """One k, fitted on the training examples alone."""

    regions: Regions
    train_error: float
    # For each tuning example, so that any first few of them can serve as the tuning set.
    tuning_wrong: NDArray[np.bool_]
    test_error: float


@dataclass(frozen=True)
class Sweep:
    # Its examples are the training set: the tuning examples are not among them.
    plane: Plane
    tuning_points: Floats
    tuning_classes: Classes
    trials: dict[int, Trial]


def set_aside(plane: Plane, seed: int) -> tuple[Plane, Floats, Classes]:
    """The plane to train on, and tuning examples: fresh ones, or a third of a real set's own."""
    if plane.truth:
        # A copy, so that a sweep does not keep alive the plane under which it is cached.
        return replace(plane), *sample(plane.truth, MOST_TUNING, np.random.default_rng([seed, 2]))
    train, tuning = split(plane.classes, seed, test_share=1 / 3)
    if not len(tuning) or not len(plane.test_points):
        raise InputError(
            "This table has too few rows to split into training, tuning and test sets. "
            "Use one with several rows of each class."
        )
    rest = replace(plane, points=plane.points[train], classes=plane.classes[train])
    return rest, plane.points[tuning], plane.classes[tuning]


def try_k(plane: Plane, tuning_points: Floats, tuning_classes: Classes, k: int) -> Trial:
    fit = fit_plane(plane, "knn", {"k": k})
    # Rounded, so that 1 - 0.9 is stated as 0.1.
    return Trial(
        fit.regions,
        round(1 - fit.train_accuracy, 12),
        fit.model.predict(tuning_points) != tuning_classes,
        round(float(np.mean(fit.test_predictions != plane.test_classes)), 12),
    )


def sweep_k(plane: Plane, seed: int) -> Sweep:
    """Every k of KS that the training set is large enough for."""
    sets = set_aside(plane, seed)
    ks = [k for k in KS if k <= len(sets[0].points)]
    return Sweep(*sets, dict(zip(ks, gather(try_k, [(*sets, k) for k in ks]), strict=True)))


def lowest(ks: Sequence[int], errors: Sequence[float]) -> int:
    """The k with the lowest error. A tie goes to the largest, whose frontier is the smoothest."""
    return max(k for k, error in zip(ks, errors, strict=True) if error == min(errors))
