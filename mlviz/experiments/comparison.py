"""A learner fitted on a plane, with its regions and its accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context

from mlviz.data.plane import Plane
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.learners.registry import last_step, make_learner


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
        regions(model, plane.box, finest=64 if draft else 2048),
        test,
        float((train == plane.classes).mean()),
        float((test == plane.test_classes).mean()) if len(test) else None,
    )
