"""What the lazy learners share: they keep the examples, and look up a query's neighbors."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from mlviz.learners.columns import Column, Matrix, ReadsColumns, Rows
from mlviz.learners.neighbors.distance import SAME, FeatureWeights, Space, check_k

# So many at a time stay in the processor's cache.
BATCH_NEIGHBORS = 100_000


@dataclass(eq=False, repr=False)
class LazyLearner(ReadsColumns):
    """KNN explains the arguments, which pick the neighbors."""

    k: int = 5
    scale: bool = True
    metric: str = "euclidean"
    _: KW_ONLY
    hierarchies: Mapping[Any, Mapping[Any, Any]] | None = None
    missing: str = "impute"
    feature_weights: FeatureWeights | None = None

    def _store(self, matrix: Matrix) -> None:
        check_k(self.k)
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
        """The queries, put where distances are measured."""
        matrix = self._encode(X)
        return self.space_.place(matrix)

    def _k_nearest(self, queries: Matrix) -> Iterator[tuple[Rows, Matrix, Rows]]:
        """Batches of (query numbers, distances, stored rows), nearest first.

        Every example tied at the k-th distance is a neighbor; any other is infinitely far.
        """
        k, stored = self.k_, len(self.space_.examples)
        pending, count = np.arange(len(queries)), min(k + 1, stored)
        while pending.size:
            unsettled = []
            for batch in np.array_split(pending, 1 + len(pending) * count // BATCH_NEIGHBORS):
                distances, rows = self.space_.nearest(queries[batch], count)
                inside = distances <= distances[:, k - 1, None] * SAME
                # If the last one fetched is inside, the tie may go on: fetch more.
                settled = ~inside[:, -1] | (count == stored)
                yield batch[settled], np.where(inside, distances, np.inf)[settled], rows[settled]
                unsettled.append(batch[~settled])
            pending, count = np.concatenate(unsettled), min(4 * count, stored)

    def neighbors(self, X: Any) -> list[tuple[Rows, Matrix]]:
        """For each query, the training rows that vote and their distances, nearest first."""
        found = {}
        queries = self._place(X)
        for batch in self._k_nearest(queries):
            for query, distances, rows in zip(*batch, strict=True):
                found[query] = rows[distances < np.inf], distances[distances < np.inf]
        return [found[query] for query in range(len(queries))]

    def differences(self, X: Any) -> Matrix:
        """What each feature adds to each distance: queries x training rows x features."""
        queries, space = self._place(X), self.space_
        gaps = [space.gaps(j, queries[:, j, None], own) for j, own in enumerate(space.examples.T)]
        return np.stack(gaps, axis=2, dtype=float)

    def _completed(self, column: Column) -> Column:
        """A value in a hierarchy has its place there, even if no training row shows it."""
        if not (tree := (self.hierarchies or {}).get(column.name)):
            return column
        seen = set(map(str, column.values))
        others = [node for node in dict.fromkeys([*tree, *tree.values()]) if str(node) not in seen]
        return replace(column, values=(*column.values, *others))
