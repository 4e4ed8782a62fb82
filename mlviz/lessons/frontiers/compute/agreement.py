"""How far several learners, fitted on the same examples, agree."""

from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.geometry.lattice import Regions, affordable_regions, lattice_regions
from mlviz.geometry.regions import OFF_TIES, placed_in
from mlviz.learners.columns import Bits, Matrix, Rows, median
from mlviz.learners.own.guard import OwnLearner
from mlviz.learners.registry import make_learner
from mlviz.lessons.frontiers.compute.panels import Recipe

DIMENSIONS = (2, 3, 5, 10, 20, 50)
# Crowding is judged by the smallest disk around an example that holds this many others.
CROWD = 10


def unanimous(predictions: Sequence[NDArray[Any]]) -> NDArray[np.bool_]:
    return (np.array(predictions) == predictions[0]).all(axis=0)


def traced_agreement(fits: Sequence[Fit]) -> Regions:
    """Where all answer alike (True) and where not (False), from asking them at the same spots.

    Regions that were traced one by one differ by slivers, even if the learners never do.
    """
    box = fits[0].plane.box

    def agree(unit_points: Matrix) -> Bits:
        spots = box.from_unit(unit_points + OFF_TIES)
        return unanimous([fit.model.predict(spots) for fit in fits])

    if any(isinstance(fit.model, OwnLearner) for fit in fits):
        return placed_in(box, affordable_regions(agree, fits[0].finest))
    return placed_in(box, lattice_regions(agree, 256, 512))


class _Spacing:
    """The radius that holds a crowd around each point, found when it is first needed."""

    def __init__(self, points: Matrix) -> None:
        self.tree = cKDTree(points, balanced_tree=False)
        self.radii = np.full(len(points), np.nan)

    def typical(self, rows: Rows) -> float:
        some = rows[:: 1 + len(rows) // 200]
        if (new := some[np.isnan(self.radii[some])]).size:
            self.radii[new] = self.tree.query(self.tree.data[new], CROWD + 1)[0][:, -1]
        return median(self.radii[some])


# Weakly held, so that a visitor's examples go when their table does.
_spacings: WeakKeyDictionary[Plane, _Spacing] = WeakKeyDictionary()


def crowding(undrawn: Plane, picked: Bits) -> float | None:
    """How dense test examples are around a typical picked one, as a share of around a typical one.

    No drawing changes them, so every drawing on one plane shares most of the work.
    """
    points = undrawn.test_points
    if len(points) <= 2 * CROWD or not picked.any():
        return None
    if (spacing := _spacings.get(undrawn)) is None:
        spacing = _spacings[undrawn] = _Spacing(points)
    usual, own = spacing.typical(np.arange(len(points))), spacing.typical(picked.nonzero()[0])
    return (usual / own) ** 2 if own else 1.0


def agreement_in(d: int, recipes: Sequence[Recipe], seed: Sequence[int]) -> tuple[float, float]:
    """The shares of test examples, and of a d-dimensional box, on which all the learners agree.

    Each class is two Gaussian clusters, placed at random but apart, in the middle of the box.
    """
    rng = np.random.default_rng([*seed, d])
    centers = rng.uniform(-2, 2, (4, d))
    while min(np.linalg.norm(a - b) for a in centers[::2] for b in centers[1::2]) < 2:
        centers = rng.uniform(-2, 2, (4, d))
    cluster = np.arange(700) % 4
    examples = centers[cluster] + rng.normal(0, 0.4, (700, d))
    queries = np.vstack([examples[200:], rng.uniform(-4, 4, (500, d))])
    agreed = unanimous(
        [
            make_learner(id, scale=False, **params)
            .fit(examples[:200], cluster[:200] % 2)
            .predict(queries)
            for id, params in recipes
        ]
    )
    return float(agreed[:500].mean()), float(agreed[500:].mean())
