"""Rosenblatt's perceptron, with Gallant's pocket for examples that no threshold separates."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin


class PocketPerceptron(ClassifierMixin, BaseEstimator):
    """An example is positive if its inputs, times `weights_`, add up to more than `threshold_`.

    Inputs and classes are 0 or 1, so the weights stay whole and a sum can be checked by hand.
    """

    def __init__(self, max_updates: int = 1000, random_state: int = 0) -> None:
        self.max_updates = max_updates
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        X, y = np.asarray(X, dtype=int), np.asarray(y, dtype=bool)
        rng = np.random.default_rng(self.random_state)
        self.classes_ = np.array([False, True])
        weights, threshold, fewest = np.zeros(X.shape[1], dtype=int), 0, len(y) + 1
        for _ in range(self.max_updates + 1):
            wrong = np.flatnonzero((X @ weights > threshold) != y)
            # The pocket keeps the best weights so far, for the last ones may be poor.
            if len(wrong) < fewest:
                self.weights_, self.threshold_, fewest = weights, threshold, len(wrong)
            if not len(wrong):
                break
            mistake = wrong[rng.integers(len(wrong))]
            toward = 1 if y[mistake] else -1
            weights, threshold = weights + toward * X[mistake], threshold - toward
        return self

    def predict(self, X: Any) -> NDArray[np.bool_]:
        return np.asarray(X) @ self.weights_ > self.threshold_
