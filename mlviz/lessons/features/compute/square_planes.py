"""The two-class patterns in a square around the origin, where x and y weigh alike in a formula."""

from functools import lru_cache

import numpy as np

from mlviz.data.patterns import PATTERNS, Classes, Floats, sample
from mlviz.data.plane import TEST_EXAMPLES, Plane

EDGE = 2.0
SQUARE = (-EDGE, -EDGE, EDGE, EDGE)
# Each pattern's own thickness, and the factor on x that fits it into the square.
SHAPES = {"circles": (0.14, 1.0), "xor": (0.0, 0.5), "moons": (0.1, 0.65), "spirals": (0.0, 0.6)}


@lru_cache(maxsize=32)
def square_plane(id: str, n: int, noise: float, seed: int) -> Plane:
    thickness, squeeze = SHAPES[id]
    pattern = PATTERNS[id][1](2, float(np.hypot(thickness, noise)))

    def draw(count: int, stream: int) -> tuple[Floats, Classes]:
        points, classes = sample(pattern, 2 * count + 20, np.random.default_rng([seed, stream]))
        points = points * (squeeze, 1)
        inside = np.abs(points[:, 0]) <= EDGE
        return points[inside][:count], classes[inside][:count]

    return Plane(*draw(n, 0), *draw(TEST_EXAMPLES, 1), ("A", "B"), SQUARE)
