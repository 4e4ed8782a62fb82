"""Learn rules one at a time, each to cover a positive example still left, after Michalski's AQ."""

from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

# The value that each of some inputs must have.
Rule = dict[int, int]


def meets(X: NDArray[Any], rule: Rule) -> NDArray[np.bool_]:
    return (X[:, list(rule)] == list(rule.values())).all(axis=1)


class CoveringRules(ClassifierMixin, BaseEstimator):
    """An example is positive if it meets any of `rules_`.

    Inputs and classes are 0 or 1. The search tries every subset of the inputs, so keep them few.
    """

    def fit(self, X: Any, y: Any) -> Self:
        X, y = np.asarray(X, dtype=int), np.asarray(y, dtype=bool)
        self.classes_ = np.array([False, True])
        self.rules_: list[Rule] = []
        left, negatives = X[y], X[~y]
        while len(left):
            # Each candidate keeps some of one example's values, so it covers at least that one.
            candidates = [
                {i: int(left[0, i]) for i in kept}
                for length in range(X.shape[1] + 1)
                for kept in combinations(range(X.shape[1]), length)
            ]
            # Fewest negatives, then most positives, then shortest, then fewest "not"s.
            best = min(
                candidates,
                key=lambda rule: (
                    meets(negatives, rule).sum(),
                    -meets(left, rule).sum(),
                    len(rule),
                    -sum(rule.values()),
                ),
            )
            self.rules_.append(best)
            left = left[~meets(left, best)]
        return self

    def predict(self, X: Any) -> NDArray[np.bool_]:
        X = np.asarray(X, dtype=int)
        covered = np.zeros(len(X), dtype=bool)
        for rule in self.rules_:
            covered |= meets(X, rule)
        return covered
