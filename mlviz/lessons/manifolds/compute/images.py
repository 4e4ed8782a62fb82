"""Handwritten digits, and as many random images of the same size. An image is a row of pixels."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.spatial.distance import cdist

from mlviz.data.bundled import bundled
from mlviz.data.patterns import Classes, Floats

COUNT = 1797
SIDE = 8
PIXELS = SIDE * SIDE
# A pixel runs from 0, blank, to this.
DARKEST = 16
DIGITS = 10


@dataclass(frozen=True, eq=False)
class Images:
    pixels: Floats
    classes: Classes


@cache
def digits() -> Images:
    data = bundled("digits")
    return Images(data.X.to_numpy(float), data.y.astype(int).to_numpy())


def random_images(seed: int) -> Images:
    """Every possible image is equally likely. Its class follows a rule, so it can be learned."""
    pixels = np.random.default_rng(seed).integers(DARKEST + 1, size=(COUNT, PIXELS)).astype(float)
    return Images(pixels, nearest_average_digit(pixels))


def nearest_average_digit(pixels: Floats) -> Classes:
    written = digits()
    averages = [written.pixels[written.classes == c].mean(axis=0) for c in range(DIGITS)]
    return cdist(pixels, averages).argmin(axis=1)
