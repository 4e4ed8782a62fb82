"""k-NN for a number: the neighbors are averaged instead of counted."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin
from sklearn.utils.validation import check_array, check_consistent_length, column_or_1d

from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.distance import FeatureWeights
from mlviz.learners.neighbors.kernels import check_kernel, votes
from mlviz.learners.neighbors.knn import StoresExamples, neighborhoods


class KNNRegressor(RegressorMixin, StoresExamples):
    """The mean of the neighbors' values, each weighted by its vote. KNN explains the arguments."""

    def __init__(
        self,
        k: int = 5,
        scale: bool = True,
        metric: str = "euclidean",
        *,
        hierarchies: Mapping[Any, Mapping[Any, Any]] | None = None,
        missing: str = "impute",
        feature_weights: FeatureWeights | None = None,
        kernel: str = "uniform",
        width: float = 1.0,
    ) -> None:
        self.k = k
        self.scale = scale
        self.metric = metric
        self.hierarchies = hierarchies
        self.missing = missing
        self.feature_weights = feature_weights
        self.kernel = kernel
        self.width = width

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
        for batch, distances, rows in neighborhoods(self.space_, queries, self.k_):
            cast = votes(distances, self.kernel, self.width)
            means[batch] = (cast * self.values_[rows]).sum(axis=1) / cast.sum(axis=1)
        return means
