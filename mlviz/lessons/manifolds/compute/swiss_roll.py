"""A flat sheet of examples rolled up in three dimensions, and how well Isomap unrolls it."""

from dataclasses import dataclass

import numpy as np
from scipy.linalg import orthogonal_procrustes
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from mlviz.caching import kept
from mlviz.data.patterns import Classes, Floats
from mlviz.learners.columns import Bits
from mlviz.learners.neighbors.isomap import Isomap, isomap

# The roll's cross-section is the spiral whose radius equals its angle, between these angles.
ANGLES = np.linspace(1.5 * np.pi, 4.5 * np.pi, 400)
_ARC = (ANGLES * np.hypot(1, ANGLES) + np.arcsinh(ANGLES)) / 2
ALONG = _ARC - _ARC[0]
LENGTH, WIDTH = ALONG[-1], 18.0
STRIPES = 3
EXAMPLES = 500


@dataclass(frozen=True, eq=False)
class Roll:
    """The examples, from the inner end outward: in space, and from the flat sheet's center."""

    points: Floats
    sheet: Floats
    angles: Floats
    classes: Classes

    def jumps_a_layer(self, links: Classes) -> Bits:
        """For pairs of examples: whether they are more than half a turn of the roll apart."""
        return np.ptp(self.angles[links], axis=1) > np.pi


def swiss_roll(n: int, seed: int) -> Roll:
    """Spread evenly over the sheet, whose classes are stripes across it."""
    unit = np.random.default_rng(seed).random((n, 2))
    unit = unit[unit[:, 0].argsort()]
    sheet = (unit - 0.5) * (LENGTH, WIDTH)
    angles = np.interp(unit[:, 0] * LENGTH, ALONG, ANGLES)
    points = np.column_stack([angles * np.cos(angles), sheet[:, 1], angles * np.sin(angles)])
    return Roll(points, sheet, angles, (unit[:, 0] * STRIPES).astype(np.intp))


@dataclass(frozen=True, eq=False)
class Unrolling:
    roll: Roll
    map: Isomap
    # The placed examples' flat positions, turned and moved to lie as the true sheet does.
    flat: Floats
    isomap_error: float
    pca_error: float


@kept(32)
def unrolling(k: int, seed: int) -> Unrolling:
    roll = swiss_roll(EXAMPLES, seed)
    found = isomap(roll.points, k)
    sheet = roll.sheet[found.placed]
    turn, _ = orthogonal_procrustes(found.flat, sheet - sheet.mean(axis=0))
    squashed = PCA(2).fit_transform(roll.points)
    errors = distance_error(found.flat, sheet), distance_error(squashed, roll.sheet)
    return Unrolling(roll, found, found.flat @ turn + sheet.mean(axis=0), *errors)


def distance_error(flat: Floats, sheet: Floats) -> float:
    """How far off the distances between examples are in all, as a share of the true ones."""
    true = pdist(sheet)
    return float(np.abs(pdist(flat) - true).sum() / true.sum())
