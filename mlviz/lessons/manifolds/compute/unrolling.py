"""Isomap on the Swiss roll, judged against the sheet that was rolled up."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.isomap import Isomap, isomap
from mlviz.lessons.manifolds.compute.swiss_roll import Roll, swiss_roll

EXAMPLES = 500


@dataclass(frozen=True, eq=False)
class Unrolling:
    roll: Roll
    map: Isomap
    # The placed examples' flat positions, turned and moved to lie as the true sheet does.
    flat: Matrix
    isomap_error: float
    pca_error: float


@lru_cache(maxsize=32)
def unrolling(k: int, seed: int) -> Unrolling:
    roll = swiss_roll(EXAMPLES, seed)
    found = isomap(roll.points, k)
    sheet = roll.sheet[found.placed]
    turn, _ = orthogonal_procrustes(found.flat, sheet - sheet.mean(axis=0))
    squashed = PCA(2).fit_transform(roll.points)
    errors = distance_error(found.flat, sheet), distance_error(squashed, roll.sheet)
    return Unrolling(roll, found, found.flat @ turn + sheet.mean(axis=0), *errors)


def distance_error(flat: Matrix, sheet: Matrix) -> float:
    """How far off the distances between examples are in all, as a share of the true ones."""
    true = pdist(sheet)
    return float(np.abs(pdist(flat) - true).sum() / true.sum())
