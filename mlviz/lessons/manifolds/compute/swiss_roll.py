"""A flat sheet of examples, rolled up in three dimensions."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mlviz.data.patterns import Classes, Floats

# The roll's cross-section is the spiral whose radius equals its angle, between these angles.
ANGLES = np.linspace(1.5 * np.pi, 4.5 * np.pi, 400)
_ARC = (ANGLES * np.hypot(1, ANGLES) + np.arcsinh(ANGLES)) / 2
ALONG = _ARC - _ARC[0]
LENGTH, WIDTH = ALONG[-1], 18.0
STRIPES = 3


@dataclass(frozen=True, eq=False)
class Roll:
    """The examples, from the inner end outward: in space, and from the flat sheet's center."""

    points: Floats
    sheet: Floats
    angles: Floats
    classes: Classes

    def jumps_a_layer(self, links: Classes) -> NDArray[np.bool_]:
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
