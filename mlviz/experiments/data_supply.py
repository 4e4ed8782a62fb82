"""Learners fitted on the first n of one long supply of examples, and tested on the same set."""

import warnings
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
import shapely
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

from mlviz.data.plane import Plane, generated_plane
from mlviz.errors import InputError
from mlviz.experiments import fit_costs
from mlviz.geometry.box import Box, valid
from mlviz.geometry.lattice import Regions, lattice_regions
from mlviz.geometry.regions import regions
from mlviz.learners.registry import LEARNER_NAMES, SVM_ITERATIONS, make_learner

SIZES = (25, 50, 100, 200, 400, 800, 1600, 3200, 6400)
FOLDS = 3
HIDDEN_UNITS = 12
NETWORK_STEPS = 300
SVM_GRID = {"C": [1, 30], "gamma": [0.2, 0.7, 2.5]}
NAMES = LEARNER_NAMES | {"tuned-svm": "Tuned SVM"}


class Supply(NamedTuple):
    pattern: str
    noise: float
    seed: int

    @property
    def plane(self) -> Plane:
        return _plane(self)


@dataclass(frozen=True, eq=False)
class Fit:
    id: str
    n: int
    plane: Plane
    model: Any

    @cached_property
    def mistakes(self) -> int:
        return int((self.model.predict(self.plane.test_points) != self.plane.test_classes).sum())

    @property
    def accuracy(self) -> float:
        return 1 - self.mistakes / len(self.plane.test_classes)

    @cached_property
    def operations(self) -> int:
        return fit_costs.operations(self.model, self.n)

    @cached_property
    def parameters(self) -> int:
        return fit_costs.parameters(self.model)

    @cached_property
    def regions(self) -> Regions:
        return regions(self.model, Box(*self.plane.bounds), finest=512)


@lru_cache(maxsize=16)
def _plane(supply: Supply) -> Plane:
    return generated_plane(supply.pattern, SIZES[-1], 2, supply.noise, supply.seed)


@lru_cache(maxsize=16)
def unavoidable_mistakes(supply: Supply) -> int:
    """The test examples that the generator's own, true frontier gets wrong."""
    plane = supply.plane
    assert plane.truth is not None
    return int((plane.truth.predict(plane.test_points) != plane.test_classes).sum())


@lru_cache(maxsize=16)
def true_regions(supply: Supply) -> Regions:
    truth, box = supply.plane.truth, Box(*supply.plane.bounds)
    assert truth is not None
    shapes = lattice_regions(lambda unit: truth.predict(box.from_unit(unit)), 64, 128)
    return {c: valid(shapely.transform(shape, box.from_unit)) for c, shape in shapes.items()}


def unfitted(id: str, n: int, seed: int) -> Any:
    if id == "tuned-svm":
        return GridSearchCV(SVC(max_iter=SVM_ITERATIONS), SVM_GRID, cv=FOLDS)
    batch = min(n, 200)
    params: dict[str, dict[str, Any]] = {
        # Without shrinking, every iteration visits every example, as `operations` assumes.
        "svm": {"gamma": 1.0, "shrinking": False},
        "forest": {"random_state": seed},
        "neural-net": {
            "hidden_layer_sizes": (HIDDEN_UNITS,),
            "activation": "tanh",
            "learning_rate_init": 0.05,
            "batch_size": batch,
            "max_iter": NETWORK_STEPS * batch // n,
            "n_iter_no_change": NETWORK_STEPS,
            "random_state": seed,
        },
    }
    return make_learner(id, scale=False, **params.get(id, {}))


@lru_cache(maxsize=96)
def fitted(supply: Supply, id: str, n: int) -> Fit:
    """Kept, so that a step refits only what it changes."""
    plane = supply.plane
    points, classes = plane.points[:n], plane.classes[:n]
    if np.bincount(classes, minlength=2).min() < FOLDS:
        raise InputError(
            f"One class has fewer than {FOLDS} of the first {n} examples. Try another seed."
        )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = unfitted(id, n, supply.seed).fit(points, classes)
    return Fit(id, n, plane, getattr(model, "best_estimator_", model))


def largest_affordable(supply: Supply, id: str, budget: int) -> Fit | None:
    """Doubles the examples until a fit costs more than `budget`, and keeps the one before."""
    kept = None
    for n in SIZES:
        fit = fitted(supply, id, n)
        if fit.operations > budget:
            break
        kept = fit
    return kept
