"""k-NN for a number: the neighbors are averaged instead of counted."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_array, check_consistent_length, column_or_1d

from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.kernels import check_kernel, votes
from mlviz.learners.neighbors.lazy import LazyLearner


@dataclass(eq=False, repr=False)
class KNNRegressor(RegressorMixin, LazyLearner):
    """The mean of the neighbors' values, each weighted by its vote. KNN explains the arguments."""

    _: KW_ONLY
    kernel: str = "uniform"
    width: float = 1.0

    def fit(self, X: Any, y: Any) -> Self:
        check_kernel(self.kernel, self.width)
        matrix = self._learn_columns(X)
        self.values_ = check_array(
            column_or_1d(y, warn=True), ensure_2d=False, dtype=float, input_name="y"
        )
        check_consistent_length(matrix, self.values_)
        self._store(matrix)
        return self

    def predict(self, X: Any) -> Matrix:
        queries = self._place(X)
        means = np.empty(len(queries))
        for batch, distances, rows in self._k_nearest(queries):
            cast = votes(distances, self.kernel, self.width)
            means[batch] = (cast * self.values_[rows]).sum(axis=1) / cast.sum(axis=1)
        return means
