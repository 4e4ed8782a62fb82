"""A support vector machine on two classes, and what it made of each example."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.svm import SVC

from mlviz.data.plane import Plane
from mlviz.learners.columns import Bits, Ints, Matrix
from mlviz.learners.quick_fit import unchecked
from mlviz.learners.registry import SVM_ITERATIONS

# Far finer than the stock one, which can leave an example a visible step off its margin.
TOLERANCE = 1e-7
# Scores that differ by less than this are the same, as far as the solver can tell.
SAME = 2e-3


@dataclass(frozen=True)
class Machine:
    model: SVC
    # For each training example: its weight, and its score counted toward its own class.
    weights: Matrix
    margins: Matrix
    is_right: Bits

    @classmethod
    def fit(cls, points: Matrix, classes: Ints, **knobs: Any) -> "Machine":
        model = SVC(tol=TOLERANCE, max_iter=SVM_ITERATIONS, **knobs)
        with unchecked():
            scores = model.fit(points, classes).decision_function(points)
            is_right = model.predict(points) == classes
        weights = np.zeros(len(points))
        weights[model.support_] = np.abs(model.dual_coef_[0])
        return cls(model, weights, np.where(classes == 1, scores, -scores), is_right)

    @property
    def supports(self) -> Bits:
        return self.weights > 0

    @property
    def has_slack(self) -> Bits:
        """Inside the margin, or past it on the wrong side."""
        return self.supports & (self.margins < 1 - SAME)

    @property
    def unsettled(self) -> bool:
        return bool(self.model.fit_status_)

    @property
    def line(self) -> tuple[Matrix, float]:
        """Of a linear one: w and b."""
        return self.model.coef_[0], float(self.model.intercept_[0])

    def test_accuracy(self, plane: Plane) -> float | None:
        if not len(plane.test_points):
            return None
        with unchecked():
            return float(np.mean(self.model.predict(plane.test_points) == plane.test_classes))


def lifted(points: Matrix) -> Matrix:
    """Three features whose dot product, for two points u and v, is (u · v)²."""
    x, y = points.T
    return np.column_stack([x**2, y**2, np.sqrt(2) * x * y])
