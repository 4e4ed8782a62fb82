"""Ovals, each a point (width, height), and a concept that is a region of two pieces."""

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

WIDEST, TALLEST = 20, 10
ACROSS, UP = 12, 6

Corner = tuple[float, float]


@dataclass(frozen=True)
class TallOrFlat:
    """Narrower and taller than the corner `tall`, or wider and lower than the corner `flat`."""

    tall: Corner
    flat: Corner

    def covers(self, ovals: NDArray[np.float64]) -> NDArray[np.bool_]:
        width, height = ovals.T
        is_tall = (width < self.tall[0]) & (height > self.tall[1])
        is_flat = (width > self.flat[0]) & (height < self.flat[1])
        return is_tall | is_flat

    @property
    def region(self) -> shapely.Geometry:
        pieces = (
            shapely.box(0, self.tall[1], self.tall[0], TALLEST),
            shapely.box(self.flat[0], 0, WIDEST, self.flat[1]),
        )
        return shapely.union_all([piece for piece in pieces if piece.area])


def sample(seed: int) -> tuple[NDArray[np.float64], TallOrFlat]:
    """Ovals and the true concept. One oval falls in each cell of a grid, so none hides another."""
    rng = np.random.default_rng(seed)
    cells = np.indices((ACROSS, UP)).reshape(2, -1).T
    ovals = (cells + rng.uniform(0.3, 0.68, cells.shape)) * (WIDEST / ACROSS, TALLEST / UP)
    a, b, c, d = rng.uniform((4.5, 4, 9, 3), (7, 6, 13, 5.5)).round(1).tolist()
    return ovals, TallOrFlat((a, b), (c, d))
