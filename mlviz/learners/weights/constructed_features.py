"""Features made from x and y by a formula, and a linear learner that is handed some of them."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from mlviz.learners.columns import Matrix

Formula = Callable[[Matrix, Matrix], Matrix]

TERMS: dict[str, Callable[[Matrix], Matrix]] = {
    "{}": np.positive,
    "{}²": np.square,
    "{}³": lambda value: value * value * value,
    "|{}|": np.abs,
    "sin 3{}": lambda value: np.sin(3 * value),
    "cos 3{}": lambda value: np.cos(3 * value),
}
JOINS = {"×": np.multiply, "+": np.add, "−": np.subtract}
# Only a slight penalty on the weights: enough to keep them finite when the classes separate.
INVERSE_PENALTY = 100


def _formulas() -> dict[str, Formula]:
    """Each term of x or of y, the radius, and each term of x joined each way to each of y."""

    def alone(term: str, j: int) -> Formula:
        return lambda *point: TERMS[term](point[j])

    def joined(left: str, join: str, right: str) -> Formula:
        return lambda x, y: JOINS[join](TERMS[left](x), TERMS[right](y))

    found = {term.format(name): alone(term, j) for term in TERMS for j, name in enumerate("xy")}
    found["radius"] = np.hypot
    for left, right, join in product(TERMS, TERMS, JOINS):
        found[f"{left.format('x')} {join} {right.format('y')}"] = joined(left, join, right)
    return found


FORMULAS = _formulas()


def construct(names: Sequence[str], points: Any) -> Matrix:
    """One column for each named formula."""
    x, y = np.asarray(points, dtype=float).T
    return np.reshape([FORMULAS[name](x, y) for name in names], (len(names), len(x))).T


class LinearOnFormulas(ClassifierMixin, BaseEstimator):
    """Two-class logistic regression on x, y and the `added` formulas of them."""

    def __init__(self, added: Sequence[str] = ()) -> None:
        self.added = added

    def fit(self, X: Any, y: Any) -> Self:
        table, scaler = construct(["x", "y", *self.added], X), StandardScaler()
        linear = LogisticRegression(C=INVERSE_PENALTY, max_iter=500)
        linear.fit(scaler.fit_transform(table), y)
        # Back in the features' own units, so that the weights describe a plane among them.
        self.weights_ = linear.coef_[0] / scaler.scale_
        self.offset_ = float(linear.intercept_[0] - self.weights_ @ scaler.mean_)
        self.classes_ = linear.classes_
        return self

    def decision_function(self, X: Any) -> Matrix:
        return construct(["x", "y", *self.added], X) @ self.weights_ + self.offset_

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
