"""Feeds the same examples, one at a time, to learners that keep only some of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from mlviz.data.drawing import Drawing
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


def stream_of(
    base: Plane, drawing: str, most: int, flipped: float, order: int, seed: int
) -> Stream:
    """The data's examples at random, then the drawn ones as they were added: `most` at most.

    An edit leaves the data's other examples their order and their flips. Another `order` changes
    nothing but the order.
    """
    plane, drawn, count = base.edited(drawing), Drawing.read(drawing), len(base.class_names)
    rng = np.random.default_rng([seed, 2])
    own = rng.permutation(len(base.points))[:most]
    labels = np.concatenate(
        [flip_labels(c, flipped, count, rng) for c in (base.classes[own], drawn.classes)]
    )
    points = np.vstack([base.points[own], base.box.from_unit(drawn.unit_points)])
    changed = labels != np.concatenate([base.classes[own], drawn.classes])
    erased = np.flatnonzero(~drawn.kept(len(base.points))[own])
    rows = np.delete(np.arange(len(labels)), erased)[-most:]
    places = np.arange(len(rows))
    if order:
        places = np.random.default_rng([seed, 3, order]).permutation(places)
    rows = rows[places]
    return Stream(replace(plane, points=points[rows], classes=labels[rows]), changed[rows], places)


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


def clustering_steps(total: int) -> list[int]:
    """k-means needs its examples all at once, so it starts afresh only at these steps."""
    steps = [*range(1, 10), *range(10, 100, 10), *range(100, 300, 25), *range(300, total, 100)]
    return [*(step for step in steps if step < total), total]


def clustering(plane: Plane, keep: str, k: int, seed: int, n: int) -> Clustering:
    """Of the first `n` examples."""
    model = CLUSTERERS[keep](k, False, seed).fit(plane.points[:n], plane.classes[:n])
    accuracy = (
        model.score(plane.test_points, plane.test_classes) if len(plane.test_points) else None
    )
    return Clustering(n, model.space_.examples, model.classes_[model.exemplar_classes_], accuracy)
