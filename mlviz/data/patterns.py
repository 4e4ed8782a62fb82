"""Two-dimensional generators. Each knows its own densities, and so its best possible frontier."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from scipy.special import ndtr

Floats = NDArray[np.float64]
Classes = NDArray[np.intp]

BOUNDS = (-4.0, -2.0, 4.0, 2.0)
CORNER = np.array(BOUNDS[2:])
BATCH = 500


class Pattern(Protocol):
    def draw(self, n: int, rng: np.random.Generator) -> tuple[Floats, Classes]: ...

    def predict(self, points: Floats) -> Classes:
        """The likeliest class at each point."""


@dataclass(frozen=True)
class Blurred:
    """Each class is a set of anchors (classes x anchors x 2); an example is one, blurred."""

    anchors: Floats
    sd: float

    def draw(self, n: int, rng: np.random.Generator) -> tuple[Floats, Classes]:
        classes = np.arange(n) % len(self.anchors)
        centers = self.anchors[classes, rng.integers(self.anchors.shape[1], size=n)]
        return centers + rng.normal(0, self.sd, (n, 2)), classes

    def predict(self, points: Floats) -> Classes:
        winners = []
        for block in np.array_split(points, 1 + len(points) // 2000):
            squares = np.stack([cdist(block, own, "sqeuclidean") for own in self.anchors])
            # Measured from the nearest anchor, so that far from all of them nothing underflows.
            squares -= squares.min(axis=(0, 2), keepdims=True)
            winners.append(np.exp(squares / (-2 * self.sd**2)).sum(axis=2).argmax(axis=0))
        return np.concatenate(winners)


@dataclass(frozen=True)
class Tiles:
    """The box cut into tiles with a class each; an example is a uniform point, blurred."""

    classes: Classes
    sd: float

    def draw(self, n: int, rng: np.random.Generator) -> tuple[Floats, Classes]:
        unit = rng.random((n, 2))
        column, row = (unit * self.classes.shape).astype(int).T
        return (2 * unit - 1) * CORNER + rng.normal(0, self.sd, (n, 2)), self.classes[column, row]

    def predict(self, points: Floats) -> Classes:
        # How much of each column, and of each row, is blurred onto each point.
        along, up = (
            np.diff(ndtr((np.linspace(-edge, edge, count + 1) - values[:, None]) / self.sd))
            for edge, count, values in zip(CORNER, self.classes.shape, points.T, strict=True)
        )
        owned = [self.classes == c for c in range(self.classes.max() + 1)]
        return np.argmax([(along @ tiles * up).sum(axis=1) for tiles in owned], axis=0)


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def clusters(classes: int, noise: float) -> Pattern:
    pairs = [
        [(-1.7, 0.3), (0.0, 0.9)],
        [(-0.2, -0.8), (1.6, -0.2)],
        [(-3.1, -0.9), (-1.9, -1.3)],
        [(1.7, 1.3), (3.0, 1.1)],
        [(2.2, -1.4), (3.2, -0.7)],
    ]
    return Blurred(np.array(pairs[:classes]), np.hypot(0.3, noise))


def moons(classes: int, noise: float) -> Pattern:
    radius = min(1.7, 6.4 / (classes + 1))
    arc = _polar(radius, np.linspace(0, np.pi, 60)) - (0, radius / 4)
    arcs = [arc * (1, (-1) ** c) + ((c - (classes - 1) / 2) * radius, 0) for c in range(classes)]
    return Blurred(np.array(arcs), np.hypot(0.06, noise))


def circles(classes: int, noise: float) -> Pattern:
    angles = np.linspace(0, 2 * np.pi, 100, endpoint=False)
    rings = [_polar(radius, angles) for radius in np.linspace(1.1 / classes, 1.6, classes)]
    return Blurred(np.array(rings), np.hypot(0.06, noise))


def spirals(classes: int, noise: float) -> Pattern:
    way = np.linspace(0.02, 1, 100) ** 0.6
    arms = [_polar(1.8 * way, 2 * np.pi * (2.2 * way + c) / classes) for c in range(classes)]
    return Blurred(np.array(arms) * (1.7, 1), np.hypot(0.06, noise))


def blobs(classes: int, noise: float) -> Pattern:
    """Slanted, side by side, and with little noise so far apart that straight lines part them."""
    gap = min(2.6, 5.8 / classes)
    blob = np.linspace(-1.1, 1.1, 12)[:, None] * (-0.6, 1) + (0.8 / (classes - 1), 0)
    anchors = [np.add(blob, ((c - (classes - 1) / 2) * gap, 0)) for c in range(classes)]
    return Blurred(np.array(anchors), np.hypot(0.25, noise))


def _tiles(columns: int, rows: int, classes: int, noise: float) -> Pattern:
    return Tiles(np.indices((columns, rows)).sum(axis=0) % classes, max(noise, 1e-9))


PATTERNS: dict[str, tuple[str, Callable[[int, float], Pattern]]] = {
    "clusters": ("Clusters", clusters),
    "moons": ("Moons", moons),
    "circles": ("Circles", circles),
    "spirals": ("Spirals", spirals),
    "xor": ("XOR", lambda classes, noise: _tiles(classes, classes, classes, noise)),
    "checkerboard": ("Checkerboard", lambda classes, noise: _tiles(6, 3, classes, noise)),
}
# For the lessons about straight frontiers.
WITH_BLOBS = {"_blobs": ("Blobs", blobs), **PATTERNS}


def sample(pattern: Pattern, n: int, rng: np.random.Generator) -> tuple[Floats, Classes]:
    """`n` examples inside the box. A larger sample begins with the smaller one."""
    points, classes = np.empty((0, 2)), np.empty(0, dtype=np.intp)
    while len(points) < n:
        more_points, more_classes = pattern.draw(BATCH, rng)
        inside = (np.abs(more_points) <= CORNER).all(axis=1)
        points = np.vstack([points, more_points[inside]])
        classes = np.concatenate([classes, more_classes[inside]])
    return points[:n], classes[:n]
