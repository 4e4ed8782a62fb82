"""Random examples in d dimensions.

Features are drawn one after another, so a seed's examples in d + 1 dimensions are its examples in
d with one feature more. As d grows, each example drifts instead of being drawn anew.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import euclidean_distances

from mlviz.learners.columns import Matrix

EXAMPLES = 1000


@dataclass(frozen=True)
class Cloud:
    """Examples in a plane, each at its true distance from a center."""

    distances: Matrix
    directions: Matrix

    @classmethod
    def of(cls, distances: Matrix, offsets: Matrix) -> "Cloud":
        """Directions are those of the first two features: up to d = 2, nothing is distorted."""
        flat = np.zeros((len(distances), 2))
        flat[:, : offsets.shape[1]] = offsets[:, :2]
        return cls(distances, flat / np.linalg.norm(flat, axis=1, keepdims=True))

    @property
    def points(self) -> Matrix:
        return self.distances[:, None] * self.directions


def gaussian_cloud(d: int, seed: int) -> Cloud:
    examples = np.random.default_rng(seed).standard_normal((d, EXAMPLES)).T
    return Cloud.of(np.linalg.norm(examples, axis=1), examples)


def ball_cloud(d: int, seed: int) -> Cloud:
    """Uniform in the unit ball, where the share of the volume within radius r is r^d."""
    rng = np.random.default_rng(seed)
    radii = rng.random(EXAMPLES) ** (1 / d)
    return Cloud.of(radii, rng.standard_normal((min(d, 2), EXAMPLES)).T)


def cube_examples(d: int, seed: int, count: int = EXAMPLES) -> Matrix:
    """Uniform in the cube of side 1 around the origin."""
    return np.random.default_rng(seed).random((d, count)).T - 0.5


@lru_cache(maxsize=64)
def least_d_near_face(seed: int) -> NDArray[np.int64]:
    """For each example in the cube, the least d at which a face is closer than any neighbor.

    A further feature can only push neighbors away and bring a face closer, so that lasts at every
    larger d, and the search ends within a dozen features or so.
    """
    least = np.zeros(EXAMPLES, dtype=np.int64)
    d = 0
    while (pending := np.flatnonzero(least == 0)).size:
        d += 1
        to_face, to_neighbor = _gaps(cube_examples(d, seed), pending)
        least[pending[to_face < to_neighbor]] = d
    least.flags.writeable = False
    return least


def _gaps(examples: Matrix, rows: NDArray[np.intp]) -> tuple[Matrix, Matrix]:
    """From each of these rows to the nearest face, and to the nearest other example."""
    chosen = examples[rows]
    squared = euclidean_distances(chosen, examples, squared=True)
    squared[np.arange(len(rows)), rows] = np.inf
    return 0.5 - np.abs(chosen).max(axis=1), np.sqrt(squared.min(axis=1))


def closer_to_face(d: int, seed: int) -> float:
    return float((least_d_near_face(seed) <= d).mean())


@dataclass(frozen=True)
class Faces:
    # In a square, each as far from its edge as the example is from its nearest face.
    points: Matrix
    to_face: Matrix
    to_neighbor: Matrix


def cube_faces(d: int, seed: int) -> Faces:
    examples, rows = cube_examples(d, seed), np.arange(EXAMPLES)
    points = np.zeros((EXAMPLES, 2))
    points[:, :d] = examples[:, :2]
    # The most extreme feature sets the distance to a face, so it stands in for one of the two.
    extreme = np.abs(examples).argmax(axis=1)
    points[rows, np.where(extreme < 2, extreme, rows % 2)] = examples[rows, extreme]
    return Faces(points, *_gaps(examples, rows))


@dataclass(frozen=True)
class NearAndFar:
    """Nearest over farthest distance and 1-NN's accuracy, each a mean over the test examples."""

    ratio: float
    accuracy: float
    # Of the one flat frontier that gives every feature the same weight.
    flat_accuracy: float
    # The training examples as one test example sees them.
    cloud: Cloud
    classes: NDArray[np.bool_]
    test_class: bool


def upper_half(examples: Matrix) -> NDArray[np.bool_]:
    """A class without noise, to which every feature matters equally."""
    return examples.sum(axis=1) > 0


def near_and_far(dimensions: Sequence[int], seed: int) -> Iterator[NearAndFar]:
    """One for each of the rising `dimensions`. Squared distances add up, so each is built once."""
    training, test = np.split(cube_examples(dimensions[-1], seed, 2 * EXAMPLES), 2)
    squared = np.zeros((EXAMPLES, EXAMPLES))
    # Central in the two features that set the directions, so that it has examples on every side.
    shown = np.abs(cube_examples(2, seed, 2 * EXAMPLES)[EXAMPLES:]).max(axis=1).argmin()
    for done, d in zip([0, *dimensions], dimensions, strict=False):
        squared += euclidean_distances(test[:, done:d], training[:, done:d], squared=True)
        classes, truth = upper_half(training[:, :d]), upper_half(test[:, :d])
        nearest = squared.argmin(axis=1)
        ratios = np.sqrt(squared[np.arange(EXAMPLES), nearest] / squared.max(axis=1))
        yield NearAndFar(
            float(ratios.mean()),
            float((classes[nearest] == truth).mean()),
            float(((test[:, :d] @ np.ones(d) > 0) == truth).mean()),
            Cloud.of(np.sqrt(squared[shown]), training[:, :d] - test[shown, :d]),
            classes,
            bool(truth[shown]),
        )
