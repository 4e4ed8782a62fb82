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
from mlviz.learners.registry import bare_learner, unchecked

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
    def _predictions(self) -> Classes:
        """In one call, whose fixed cost is most of the work."""
        with unchecked():
            return self.model.predict(np.vstack([self.plane.points, self.plane.test_points]))

    @property
    def test_predictions(self) -> Classes:
        return self._predictions[len(self.plane.points) :]

    @property
    def train_wrong(self) -> Bits:
        return self._predictions[: len(self.plane.points)] != self.plane.classes

    @property
    def test_wrong(self) -> Bits:
        return self.test_predictions != self.plane.test_classes

    @property
    def train_accuracy(self) -> float:
        return float((~self.train_wrong).mean())

    @property
    def test_accuracy(self) -> float | None:
        return float((~self.test_wrong).mean()) if len(self.test_wrong) else None


def fit_plane(plane: Plane, id: str, params: Mapping[str, Any], draft: bool = False) -> Fit:
    with unchecked():
        model = bare_learner(id, **params).fit(plane.points, plane.classes)
    return Fit(plane, model, DRAFT_GRID if draft else FINEST_GRID)
