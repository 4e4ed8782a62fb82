"""k-nearest neighbors: store every example, and let the closest ones vote."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlviz.errors import InputError
from mlviz.learners.columns import Bits, Column, Matrix, ReadsColumns, Rows, TableClassifier
from mlviz.learners.neighbors.distance import BLOCK_CELLS, SAME, FeatureWeights, Space
from mlviz.learners.neighbors.kernels import check_kernel, votes

# What can decide an election, in the order in which each is tried.
RULES = ("votes", "nearest", "commoner", "name")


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


class StoresExamples(ReadsColumns):
    """What the lazy learners share: they keep the examples, and look up a query's neighbors."""

    k: int
    scale: bool
    metric: str
    hierarchies: Mapping[Any, Mapping[Any, Any]] | None
    missing: str
    feature_weights: FeatureWeights | None
    space_: Space
    k_: int

    def _column_of(self, series: pd.Series) -> Column:
        """A value in a hierarchy has its place there, even if no training row shows it."""
        column, tree = Column.of(series), (self.hierarchies or {}).get(series.name, {})
        seen = set(map(str, column.values))
        others = [node for node in dict.fromkeys([*tree, *tree.values()]) if str(node) not in seen]
        return replace(column, values=(*column.values, *others))

    def _store(self, matrix: Matrix) -> None:
        if not isinstance(self.k, Integral) or self.k < 1:
            raise InputError(f"k must be a whole number of at least 1, not {self.k!r}.")
        self.space_ = Space(
            matrix,
            self.columns_,
            scale=self.scale,
            metric=self.metric,
            hierarchies=self.hierarchies,
            missing=self.missing,
            feature_weights=self.feature_weights,
        )
        self.k_ = min(self.k, len(matrix))

    def _place(self, X: Any) -> Matrix:
        matrix = self._encode(X)
        return self.space_.place(matrix)

    def differences(self, X: Any) -> Matrix:
        """What each feature adds to each distance: queries x training rows x features."""
        queries, space = self._place(X), self.space_
        gaps = [space.gaps(j, queries[:, j, None], own) for j, own in enumerate(space.examples.T)]
        return np.stack(gaps, axis=2, dtype=float)

    def neighbors(self, X: Any) -> list[tuple[Rows, Matrix]]:
        """For each query, the training rows that vote and their distances, nearest first."""
        found = {}
        queries = self._place(X)
        for batch in neighborhoods(self.space_, queries, self.k_):
            for query, distances, rows in zip(*batch, strict=True):
                found[query] = rows[distances < np.inf], distances[distances < np.inf]
        return [found[query] for query in range(len(queries))]


@dataclass(frozen=True)
class Tally:
    """How one query got its answer. Classes are places in `classes_`."""

    # The neighbors, nearest first. A vote is a multiple of the nearest one's.
    rows: Rows
    distances: Matrix
    classes: Rows
    votes: Matrix
    # Each class's votes.
    totals: Matrix
    winner: int
    decided_by: str


class KNN(TableClassifier, StoresExamples):
    """The k nearest examples vote, with all that are tied at the k-th distance.

    A tied vote goes to the class with the nearest example, then to the commoner class, and only
    then by name, so the order of the rows never matters. `k` is limited to the rows there are.

    scale: maps each continuous feature's training range onto 0 to 1.
    metric: "euclidean", "manhattan" or "chebyshev".
    hierarchies: {column: {child: parent}}. Two values differ by the path between them over the
        tree's longest path.
    missing: "impute" the training median or mode, or take a gap to be the "farthest" it could be.
    feature_weights: one for each feature, or {column: weight} with 1 for the rest. Each multiplies
        its feature's difference, after scaling and before any squaring.
    kernel: a vote from distance d counts 1 ("uniform"), 1 / d ("inverse") or
        exp(-d² / 2 width²) ("gaussian").
    width: the Gaussian's standard deviation, in scaled and weighted distance.
    """

    stored_classes_: Rows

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
        matrix, self.stored_classes_ = self._learn_table(X, y)
        self._store(matrix)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        winners, _ = self._outcomes(X)
        return self.classes_[winners]

    def tied(self, X: Any) -> Bits:
        """For each query, whether the votes alone leave the answer open."""
        return self._outcomes(X)[1] > 0

    def tallies(self, X: Any) -> list[Tally]:
        """The working behind `predict`, for each query."""
        found = []
        for rows, distances in self.neighbors(X):
            classes = self.stored_classes_[rows]
            (totals,), (winner,), (rule,) = self._elect(distances[None], classes[None])
            (cast,) = votes(distances[None], self.kernel, self.width)
            found.append(Tally(rows, distances, classes, cast, totals, int(winner), RULES[rule]))
        return found

    def _outcomes(self, X: Any) -> tuple[Rows, Rows]:
        queries = self._place(X)
        winners, rules = np.empty((2, len(queries)), dtype=np.intp)
        for batch, distances, rows in neighborhoods(self.space_, queries, self.k_):
            _, winners[batch], rules[batch] = self._elect(distances, self.stored_classes_[rows])
        return winners, rules

    def _elect(self, distances: Matrix, classes: Rows) -> tuple[Matrix, Rows, Rows]:
        """For each query: every class's votes, the winner, and which of RULES decided."""
        shape = len(classes), len(self.classes_)
        ballots = (np.arange(shape[0])[:, None] * shape[1] + classes).ravel()
        cast = votes(distances, self.kernel, self.width).ravel()
        totals = np.bincount(ballots, cast, minlength=shape[0] * shape[1]).reshape(shape)
        winners, rules = totals.argmax(axis=1), np.zeros(shape[0], dtype=np.intp)

        leading = totals * SAME >= np.take_along_axis(totals, winners[:, None], axis=1)
        if leading.sum() > len(leading):
            tied = np.flatnonzero(leading.sum(axis=1) > 1)
            winners[tied], rules[tied] = self._settle(leading[tied], distances[tied], classes[tied])
        return totals.astype(float, copy=False), winners, rules

    def _settle(self, leading: Bits, distances: Matrix, classes: Rows) -> tuple[Rows, Rows]:
        """The tie rule, which narrows down each query's `leading` classes."""
        nearest = np.full(leading.shape, np.inf)
        np.minimum.at(nearest, (np.arange(len(classes))[:, None], classes), distances)
        nearest[~leading] = np.inf
        nearer = nearest <= nearest.min(axis=1, keepdims=True) * SAME
        sizes = nearer * np.bincount(self.stored_classes_)
        commoner = sizes == sizes.max(axis=1, keepdims=True)
        return commoner.argmax(axis=1), 1 + (nearer.sum(axis=1) > 1) + (commoner.sum(axis=1) > 1)
