"""Naive Bayes: multiply what each feature, taken alone, says about the class."""

from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from mlviz.learners.columns import Ints, Matrix, TableClassifier, median


def least_variance(values: Matrix) -> float:
    """Values that come in steps are known only to a step, so a bell's six deviations span one.

    Without this, a count that never varies within a class would outvote every other feature.
    """
    step = median(np.diff(np.unique(values)))
    # Values that differ by rounding alone make steps of next to nothing.
    return float(max((step / 6) ** 2, 1e-9 * values.var()))


class GaussianFactor:
    """A continuous feature: one Gaussian per class."""

    def __init__(self, values: Matrix, classes: Ints, n_classes: int) -> None:
        self.mean = np.zeros(n_classes)
        self.variance = np.ones(n_classes)
        # A constant feature cannot tell classes apart, so they all keep the same bell.
        if values.size and values.min() < values.max():
            floor = least_variance(values)
            for c in range(n_classes):
                own = values[classes == c]
                own = own if own.size else values
                self.mean[c] = own.mean()
                self.variance[c] = max(own.var(), floor)

    @property
    def tells_nothing(self) -> bool:
        return len(set(self.mean.tolist())) == len(set(self.variance.tolist())) == 1

    def log_likelihood(self, values: Matrix) -> Matrix:
        """Examples by classes; zero, which leaves the product alone, where a value is missing."""
        if self.tells_nothing:
            return np.zeros((len(values), len(self.mean)))
        # NumPy is slow along a short last axis, so this is worked out as classes by examples.
        mean, variance = self.mean[:, None], self.variance[:, None]
        log_density = -0.5 * ((values - mean) ** 2 / variance + np.log(2 * np.pi * variance))
        log_density[:, np.isnan(values)] = 0
        return log_density.T


class CategoricalFactor:
    """A discrete feature: how often each class shows each value, plus one (Laplace)."""

    def __init__(self, codes: Matrix, classes: Ints, n_classes: int, n_values: int) -> None:
        cells = codes.astype(int) * n_classes + classes
        counts = np.bincount(cells, minlength=n_values * n_classes).reshape(n_values, n_classes)
        shares = (counts + 1) / (counts.sum(axis=0) + n_values)
        # The extra last row serves missing and unseen values, which say nothing.
        self.log_share = np.vstack([np.log(shares), np.zeros(n_classes)])

    def log_likelihood(self, codes: Matrix) -> Matrix:
        return self.log_share[np.where(np.isnan(codes), -1, codes).astype(int)]


class NaiveBayes(TableClassifier):
    """Gaussian for continuous features, Laplace-smoothed counts for the rest.

    `X` is examples x features, as an array or a data frame, and `y` has each example's class.
    No bell's deviation is below a sixth of the median gap between the feature's distinct values.
    A missing value is left out of the product. `predict_proba` gives examples x classes.

    >>> NaiveBayes().fit([[0], [2], [4], [6]], list("aabb")).predict_proba([[3]]).tolist()
    [[0.5, 0.5]]
    """

    def fit(self, X: Any, y: Any) -> Self:
        matrix, classes = self._learn_table(X, y)
        n_classes = len(self.classes_)
        self.prior_ = np.bincount(classes) / len(classes)
        self.factors_: list[GaussianFactor | CategoricalFactor] = []
        for column, values in zip(self.columns_, matrix.T, strict=True):
            present = ~np.isnan(values)
            known = values[present], classes[present], n_classes
            self.factors_.append(
                GaussianFactor(*known)
                if column.kind == "continuous"
                else CategoricalFactor(*known, len(column.values))
            )
        return self

    def predict_joint_log_proba(self, X: Any) -> Matrix:
        """The log of prior times likelihood, for each example and class."""
        matrix = self._encode(X)
        joint = np.log(self.prior_)[:, None].repeat(len(matrix), axis=1).T
        for factor, values in zip(self.factors_, matrix.T, strict=True):
            joint += factor.log_likelihood(values)
        return joint

    def predict_proba(self, X: Any) -> Matrix:
        return softmax(self.predict_joint_log_proba(X), axis=1)

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        return self.classes_[best]
