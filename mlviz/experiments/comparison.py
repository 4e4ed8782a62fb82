"""A learner fitted on a plane, with its regions and its accuracy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.caching import cached_property
from mlviz.data.patterns import Classes
from mlviz.data.plane import Plane
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.learners.columns import Bits
from mlviz.learners.quick_fit import quick_fit
from mlviz.learners.quick_predict import is_plain_1nn, own_answers, quick_predict
from mlviz.learners.registry import bare_learner

DRAFT_GRID, FINEST_GRID = 64, 2048


@dataclass(frozen=True, eq=False)
class Fit:
    """Each fact is worked out when it is first asked for, and then kept."""

    plane: Plane
    model: Any
    # Limits the grid, for a model whose frontier has to be found on one.
    finest: int = FINEST_GRID

    @cached_property
    def regions(self) -> Regions:
        return regions(self.model, self.plane.box, self.finest)

    @cached_property
    def _predictions(self) -> tuple[Classes, Classes]:
        """For the training examples and the test examples."""
        model, plane = self.model, self.plane
        if is_plain_1nn(model):
            return model.classes_[own_answers(model)], quick_predict(model, plane.test_points)
        # In one call, whose fixed cost is most of the work.
        answers = quick_predict(model, np.concatenate([plane.points, plane.test_points]))
        return answers[: len(plane.points)], answers[len(plane.points) :]

    @property
    def train_predictions(self) -> Classes:
        return self._predictions[0]

    @property
    def test_predictions(self) -> Classes:
        return self._predictions[1]

    @property
    def train_wrong(self) -> Bits:
        return self.train_predictions != self.plane.classes

    @property
    def test_wrong(self) -> Bits:
        return self.test_predictions != self.plane.test_classes

    @cached_property
    def train_accuracy(self) -> float:
        return _share_right(self.train_wrong)

    @cached_property
    def test_accuracy(self) -> float | None:
        return _share_right(self.test_wrong) if len(self.plane.test_points) else None


def _share_right(wrong: Bits) -> float:
    return int(np.count_nonzero(~wrong)) / len(wrong)


def fit_plane(plane: Plane, id: str, params: Mapping[str, Any], draft: bool = False) -> Fit:
    model = quick_fit(bare_learner(id, **params), plane.points, plane.classes)
    return Fit(plane, model, DRAFT_GRID if draft else FINEST_GRID)
