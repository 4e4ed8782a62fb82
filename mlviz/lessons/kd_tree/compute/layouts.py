"""Examples of a single class, since only their positions matter here."""

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.data.plane import Plane

WIDTH, HEIGHT = 9.0, 6.0
CENTER = (WIDTH / 2, HEIGHT / 2)
LAYOUTS = {"uniform": "Spread evenly", "clusters": "In clusters", "ring": "On a ring"}
MARGIN = 0.15


def _positions(layout: str, n: int, rng: np.random.Generator) -> Floats:
    low, high = (MARGIN, MARGIN), (WIDTH - MARGIN, HEIGHT - MARGIN)
    if layout == "uniform":
        return rng.uniform(low, high, (n, 2))
    if layout == "clusters":
        centers = np.array([(1.8, 1.6), (3.2, 4.5), (7.0, 2.6)])[np.arange(n) % 3]
        return np.clip(centers + rng.normal(0, 0.45, (n, 2)), low, high)
    angles = 2 * np.pi * (np.arange(n) + rng.random()) / n
    return CENTER + 2.6 * np.column_stack([np.cos(angles), np.sin(angles)])


def laid_out(layout: str, n: int, seed: int) -> Plane:
    return Plane(
        _positions(layout, n, np.random.default_rng(seed)),
        np.zeros(n, np.intp),
        np.empty((0, 2)),
        np.empty(0, np.intp),
        ("example",),
        (0, 0, WIDTH, HEIGHT),
    )
