"""k-nearest neighbors: store every example, and let the closest ones vote."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlviz.errors import InputError
from mlviz.learners.columns import Column, Matrix, TableClassifier
from mlviz.learners.distance import BLOCK_CELLS, Space

Rows = NDArray[np.intp]
# Distances that differ by rounding alone are equal.
SAME = 1 + 1e-9


def neighborhoods(space: Space, queries: Matrix, k: int) -> Iterator[tuple[Rows, Matrix, Rows]]:
    """Batches of (query numbers, distances, stored rows), nearest first.

    Every example tied at the k-th distance is a neighbor; the distance of any other is infinite.
    """
    stored = len(space.examples)
    k = min(k, stored)
    pending, count = np.arange(len(queries)), min(k + 1, stored)
    while pending.size:
        unsettled = []
        for batch in np.array_split(pending, 1 + len(pending) * count // BLOCK_CELLS):
            distances, rows = space.nearest(queries[batch], count)
            inside = distances <= distances[:, k - 1, None] * SAME
            # If the last one fetched is inside, the tie may go on: fetch more.
            settled = ~inside[:, -1] | (count == stored)
            yield batch[settled], np.where(inside, distances, np.inf)[settled], rows[settled]
            unsettled.append(batch[~settled])
        pending, count = np.concatenate(unsettled), min(4 * count, stored)


class KNN(TableClassifier):
    """The k nearest examples vote, with all that are tied at the k-th distance.

    A tied vote goes to the class with the nearest example, then to the commoner class, and only
    then by name, so the order of the rows never matters. `k` is limited to the rows there are.

    scale: maps each continuous feature's training range onto 0 to 1.
    metric: "euclidean", "manhattan" or "chebyshev".
    hierarchies: {column: {child: parent}}. Two values differ by the path between them over the
        tree's longest path.
    missing: "impute" the training median or mode, or take a gap to be the "farthest" it could be.
    """

    space_: Space
    stored_classes_: Rows
    k_: int

    def __init__(
        self,
        k: int = 5,
        scale: bool = True,
        metric: str = "euclidean",
        *,
        hierarchies: Mapping[Any, Mapping[Any, Any]] | None = None,
        missing: str = "impute",
    ) -> None:
        self.k = k
        self.scale = scale
        self.metric = metric
        self.hierarchies = hierarchies
        self.missing = missing

    def _column_of(self, series: pd.Series) -> Column:
        """A value in a hierarchy has its place there, even if no training row shows it."""
        column, tree = Column.of(series), (self.hierarchies or {}).get(series.name, {})
        seen = set(map(str, column.values))
        others = [node for node in dict.fromkeys([*tree, *tree.values()]) if str(node) not in seen]
        return replace(column, values=(*column.values, *others))

    def fit(self, X: Any, y: Any) -> Self:
        if not isinstance(self.k, Integral) or self.k < 1:
            raise InputError(f"k must be a whole number of at least 1, not {self.k!r}.")
        matrix, self.stored_classes_ = self._learn_table(X, y)
        self.space_ = Space(
            matrix,
            self.columns_,
            scale=self.scale,
            metric=self.metric,
            hierarchies=self.hierarchies,
            missing=self.missing,
        )
        self.k_ = min(self.k, len(matrix))
        return self

    def neighbors(self, X: Any) -> list[tuple[Rows, Matrix]]:
        """For each query, the training rows that vote and their distances, nearest first."""
        found = {}
        queries = self.space_.place(self._encode(X))
        for batch in neighborhoods(self.space_, queries, self.k_):
            for query, distances, rows in zip(*batch, strict=True):
                found[query] = rows[distances < np.inf], distances[distances < np.inf]
        return [found[query] for query in range(len(queries))]

    def predict(self, X: Any) -> NDArray[Any]:
        matrix = self._encode(X)
        winners = np.empty(len(matrix), dtype=int)
        for batch, distances, rows in neighborhoods(
            self.space_, self.space_.place(matrix), self.k_
        ):
            winners[batch] = self._elect(distances, self.stored_classes_[rows])
        return self.classes_[winners]

    def _elect(self, distances: Matrix, classes: Rows) -> Rows:
        ballots = (np.arange(len(classes))[:, None] * len(self.classes_) + classes).ravel()
        shape = len(classes), len(self.classes_)
        weights = (distances < np.inf).ravel()
        votes = np.bincount(ballots, weights, minlength=shape[0] * shape[1]).reshape(shape)
        winners = votes.argmax(axis=1)

        leading = votes * SAME >= np.take_along_axis(votes, winners[:, None], axis=1)
        if leading.sum() > len(leading):
            nearest = np.full(votes.size, np.inf)
            np.minimum.at(nearest, ballots, distances.ravel())
            nearest = np.where(leading, nearest.reshape(shape), np.inf)
            leading &= nearest <= nearest.min(axis=1, keepdims=True) * SAME
            winners = (leading * np.bincount(self.stored_classes_)).argmax(axis=1)
        return winners
