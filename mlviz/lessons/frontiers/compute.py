"""How far several learners, fitted on the same examples, agree."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mlviz.learners.columns import Bits, Matrix
from mlviz.learners.registry import make_learner

Recipes = Mapping[str, Mapping[str, Any]]

DIMENSIONS = (2, 3, 5, 10, 20, 50)
# Crowding is judged by the smallest disk around an example that holds this many others.
CROWD = 10


def unanimous(predictions: Sequence[NDArray[Any]]) -> NDArray[np.bool_]:
    return (np.array(predictions) == predictions[0]).all(axis=0)


def crowding(points: Matrix, picked: Bits) -> float | None:
    """How dense the points are around a typical picked one, as a share of around a typical one."""
    if len(points) <= 2 * CROWD or not picked.any():
        return None
    tree = cKDTree(points)
    usual, own = (
        float(np.median(tree.query(some[:: 1 + len(some) // 200], [CROWD + 1])[0]))
        for some in (points, points[picked])
    )
    return (usual / own) ** 2 if own else 1.0


def agreement_in(d: int, recipes: Recipes, seed: Sequence[int]) -> tuple[float, float]:
    """The shares of test examples, and of a d-dimensional box, on which all the learners agree.

    Each class is two Gaussian clusters, placed at random but apart, in the middle of the box.
    """
    rng = np.random.default_rng([*seed, d])
    centers = rng.uniform(-2, 2, (4, d))
    while min(np.linalg.norm(a - b) for a in centers[::2] for b in centers[1::2]) < 2:
        centers = rng.uniform(-2, 2, (4, d))
    cluster = np.arange(700) % 4
    examples = centers[cluster] + rng.normal(0, 0.4, (700, d))
    queries = np.vstack([examples[200:], rng.uniform(-4, 4, (500, d))])
    agreed = unanimous(
        [
            make_learner(id, scale=False, **params)
            .fit(examples[:200], cluster[:200] % 2)
            .predict(queries)
            for id, params in recipes.items()
        ]
    )
    return float(agreed[:500].mean()), float(agreed[500:].mean())
