"""How much a neighbor's vote counts, given its distance."""

from numbers import Real

import numpy as np

from mlviz.errors import InputError
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.distance import SAME, check_choice

KERNELS = ("uniform", "inverse", "gaussian")


def check_kernel(kernel: str, width: float) -> None:
    check_choice("kernel", kernel, KERNELS)
    if not isinstance(width, Real) or not 0 < width < np.inf:
        raise InputError(f"width must be a number above 0, not {width!r}.")


def votes(distances: Matrix, kernel: str, width: float) -> Matrix:
    """1, 1 / d or exp(-d² / 2 width²), for rows of distances that each begin with their least.

    Only the votes' proportions matter, so each is given as a multiple of the nearest neighbor's.
    That way a narrow Gaussian cannot round them all to zero, and under 1 / d the examples at
    distance zero share the whole vote. An infinite distance gets none.
    """
    if kernel == "uniform":
        return (distances < np.inf).astype(float)
    nearest = distances[:, :1]
    with np.errstate(all="ignore"):
        if kernel == "inverse":
            farther = nearest / distances
        else:
            farther = np.exp(-(distances - nearest) / width * (distances + nearest) / width / 2)
    return np.where(distances <= nearest * SAME, 1.0, farther)
