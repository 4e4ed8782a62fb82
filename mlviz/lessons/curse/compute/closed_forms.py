"""Closed forms in d dimensions. Whatever could underflow or overflow is kept as a logarithm.

Each takes one d or an array of them.
"""

from typing import Any

import numpy as np
from scipy.special import gammaln, xlogy

LN2, LN10 = np.log(2), np.log(10)


def shell_mean(d: Any) -> Any:
    """The mean distance of a standard Gaussian from its center: the mean of chi."""
    return np.sqrt(2) * np.exp(gammaln((d + 1) / 2) - gammaln(d / 2))


def shell_sd(d: Any) -> Any:
    # The mean of the squared distance is d.
    return np.sqrt(d - shell_mean(d) ** 2)


def shell_density(radius: Any, d: int) -> Any:
    """The chi density. `xlogy` gives d = 1 its peak at radius 0."""
    return np.exp(xlogy(d - 1, radius) - radius**2 / 2 - (d / 2 - 1) * LN2 - gammaln(d / 2))


def pulp_log10(d: Any, skin: float) -> Any:
    """The share of a ball's volume under a skin that takes the share `skin` of the radius."""
    return d * np.log1p(-skin) / LN10


def skin_fraction(d: Any, skin: float) -> Any:
    return -np.expm1(d * np.log1p(-skin))


def ball_in_cube_log10(d: Any) -> Any:
    """The share of a cube that the largest ball inside it fills."""
    # Ball and cube are the same segment at d = 1, where rounding must not blur the exact zero.
    return np.where(d == 1, 0.0, (d / 2 * np.log(np.pi / 4) - gammaln(d / 2 + 1)) / LN10)


def corner_distance(d: Any) -> Any:
    """From a cube's center to a corner, in radii of the largest ball inside it."""
    return np.sqrt(d)


def grid_neighbors(d: Any) -> Any:
    """The points of a grid that tie for nearest to one of them: a step either way on each axis."""
    return 2 * d


def coverage_log10(d: Any, examples: int) -> Any:
    """The share of the 2^d Boolean inputs that so many examples cover, if none is wasted."""
    return np.minimum(0.0, np.log10(examples) - d * LN2 / LN10)
