"""Feeds the same examples, one at a time, to learners that keep only some of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from mlviz.data.label_noise import flip_labels
from mlviz.data.plane import Plane
from mlviz.learners.columns import Matrix, Rows
from mlviz.learners.neighbors.clusters import CLUSTERERS
from mlviz.learners.neighbors.distance import SAME
from mlviz.learners.neighbors.exemplars import first_nearest
from mlviz.learners.neighbors.instance_based import IB1, IB2, IB3, Step


@dataclass(frozen=True)
class Stream:
    """A plane whose examples are in order of arrival, with the labels that the learners see."""

    plane: Plane
    flipped: NDArray[np.bool_]
    # Each example's place in the first order.
    identity: Rows


@dataclass(frozen=True)
class Trace:
    steps: Sequence[Step]
    # After each step. Empty if there is no test example.
    accuracy: Sequence[float]


@dataclass(frozen=True)
class Clustering:
    examples: int
    points: Matrix
    classes: Rows
    accuracy: float | None


def stream_of(plane: Plane, most: int, flipped: float, order: int, seed: int) -> Stream:
    """Up to `most` of the plane's examples. Another `order` changes nothing but their order."""
    rng = np.random.default_rng([seed, 2])
    rows = rng.permutation(len(plane.points))[:most]
    labels = flip_labels(plane.classes[rows], flipped, len(plane.class_names), rng)
    places = np.arange(len(rows))
    if order:
        places = np.random.default_rng([seed, 3, order]).permutation(places)
    rows, labels = rows[places], labels[places]
    arriving = replace(plane, points=plane.points[rows], classes=labels)
    return Stream(arriving, labels != plane.classes[rows], places)


def traces(plane: Plane, seed: int) -> Mapping[str, Trace]:
    learners = {"ib1": IB1(False), "ib2": IB2(False), "ib3": IB3(False, seed)}
    distances = cdist(plane.points, plane.test_points)
    recorded = {
        id: list(model.steps(plane.points, plane.classes)) for id, model in learners.items()
    }
    return {
        id: Trace(steps, _accuracies(plane, steps, distances)) for id, steps in recorded.items()
    }


def _accuracies(plane: Plane, steps: Sequence[Step], distances: Matrix) -> list[float]:
    """Test accuracy after each step. `distances` is training examples x test examples."""
    tests = np.arange(len(plane.test_points))
    if not tests.size:
        return []
    nearest, before, accuracies = np.zeros_like(tests), np.zeros(len(steps), bool), []
    for step in steps:
        now = np.zeros_like(before)
        now[step.used] = True
        # A test example's answer can change only if its nearest has gone, or a rival has come.
        unsure = ~now[nearest]
        for row in np.flatnonzero(now & ~before):
            unsure |= distances[row] <= distances[nearest, tests] * SAME
        if unsure.any():
            nearest[unsure] = step.used[first_nearest(distances[np.ix_(step.used, unsure)].T)]
        accuracies.append(float((plane.classes[nearest] == plane.test_classes).mean()))
        before = now
    return accuracies


def clusterings(plane: Plane, keep: str, k: int, seed: int) -> list[Clustering]:
    """k-means needs its examples all at once, so it starts afresh from time to time."""
    total = len(plane.points)
    moments = [*range(1, 10), *range(10, 100, 10), *range(100, 300, 25), *range(300, total, 100)]
    found = []
    for n in [*(moment for moment in moments if moment < total), total]:
        model = CLUSTERERS[keep](k, False, seed).fit(plane.points[:n], plane.classes[:n])
        accuracy = None
        if len(plane.test_points):
            accuracy = float((model.predict(plane.test_points) == plane.test_classes).mean())
        classes = model.classes_[model.exemplar_classes_]
        found.append(Clustering(n, model.space_.examples, classes, accuracy))
    return found
