"""Two representations made of weights. Each gives a number, and says "second class" above zero."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mlviz.learners.columns import Bits, Matrix

# From a loss's slope along each example's output to its slope along each weight.
Backward = Callable[[Matrix], Matrix]


@dataclass(frozen=True)
class Hyperplane:
    """A weight for each feature, then an offset."""

    features: int

    @property
    def offsets(self) -> Bits:
        return np.arange(self.features + 1) == self.features

    def forward(self, weights: Matrix, X: Matrix) -> tuple[Matrix, Backward]:
        return X @ weights[:-1] + weights[-1], lambda slopes: np.append(slopes @ X, slopes.sum())


@dataclass(frozen=True)
class Network:
    """One layer of tanh units, each on a hyperplane of its own, and a hyperplane over them."""

    features: int
    units: int

    @property
    def offsets(self) -> Bits:
        inner = np.repeat(Hyperplane(self.features).offsets, self.units)
        return np.append(inner, Hyperplane(self.units).offsets)

    def inner(self, weights: Matrix) -> Matrix:
        """The units' hyperplanes, one a column."""
        return weights[: -self.units - 1].reshape(-1, self.units)

    def forward(self, weights: Matrix, X: Matrix) -> tuple[Matrix, Backward]:
        inner, outer = self.inner(weights), weights[-self.units - 1 :]
        hidden = np.tanh(X @ inner[:-1] + inner[-1])

        def backward(slopes: Matrix) -> Matrix:
            back = slopes[:, None] * outer[:-1] * (1 - hidden**2)
            parts = (X.T @ back).ravel(), back.sum(axis=0), slopes @ hidden, [slopes.sum()]
            return np.concatenate(parts)

        return hidden @ outer[:-1] + outer[-1], backward


WeightModel = Hyperplane | Network
