"""A learner that overfits without any noise."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin


class Memorizer(ClassifierMixin, BaseEstimator):
    """For Boolean features and classes: a formula in disjunctive normal form.

    It has a term for each positive training example, which demands all of that example's values.
    """

    def fit(self, X: Any, y: Any) -> Self:
        self.classes_ = np.array([False, True])
        self.terms_ = np.asarray(X, dtype=bool)[np.asarray(y, dtype=bool)]
        return self

    def predict(self, X: Any) -> NDArray[np.bool_]:
        return (np.asarray(X, dtype=bool)[:, None] == self.terms_).all(axis=2).any(axis=1)
