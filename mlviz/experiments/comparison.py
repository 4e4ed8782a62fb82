"""Several learners fitted on the same examples, and how far they agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context

from mlviz.data.plane import Plane
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.learners.registry import last_step, make_learner

Recipes = Mapping[str, Mapping[str, Any]]

DIMENSIONS = (2, 3, 5, 10, 20, 50)


@dataclass(frozen=True)
class Fit:
    model: Any
    regions: Regions
    test_predictions: NDArray[np.intp]
    train_accuracy: float
    test_accuracy: float | None


def fit_plane(plane: Plane, id: str, params: Mapping[str, Any], draft: bool = False) -> Fit:
    """A plane has no gaps, and is the space where distances are measured: it needs no preparing."""
    with config_context(assume_finite=True, skip_parameter_validation=True):
        model = last_step(make_learner(id, scale=False, **params)).fit(plane.points, plane.classes)
        predictions = model.predict(np.vstack([plane.points, plane.test_points]))
    train, test = np.split(predictions, [len(plane.points)])
    return Fit(
        model,
        regions(model, Box(*plane.bounds), finest=64 if draft else 2048),
        test,
        float((train == plane.classes).mean()),
        float((test == plane.test_classes).mean()) if len(test) else None,
    )


def unanimous(predictions: Sequence[NDArray[Any]]) -> NDArray[np.bool_]:
    return (np.array(predictions) == predictions[0]).all(axis=0)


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
