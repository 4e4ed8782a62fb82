"""How far apart two examples are, whatever the types of their features."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree
from sklearn.neighbors import NearestNeighbors

from mlviz.errors import InputError
from mlviz.learners.columns import Column, Matrix, impute, typical_values
from mlviz.learners.scaling import Scaling

METRICS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
# Past this many features a k-d tree prunes too little to beat brute force.
TREE_FEATURES = 8
BLOCK_CELLS = 2_000_000


class Space:
    """The stored examples, placed where distances are measured."""

    def __init__(
        self, matrix: Matrix, columns: tuple[Column, ...], *, scale: bool, metric: str
    ) -> None:
        if metric not in METRICS:
            raise InputError(f"The metric must be one of {', '.join(METRICS)}, not {metric!r}.")
        self.power = METRICS[metric]
        self.nominal = np.array([column.kind == "nominal" for column in columns])
        self.typical = typical_values(matrix, columns)
        self.scaling = Scaling.learn(matrix, columns, scale)
        self.examples = self.place(matrix)
        self._index: Any = None
        if not self.nominal.any():
            self._index = self._build_index(metric)

    def _build_index(self, metric: str) -> Any:
        if self.examples.shape[1] <= TREE_FEATURES:
            return cKDTree(self.examples)
        # Brute force loses digits far from the origin, so it gets centered examples.
        self._center = self.examples.mean(axis=0)
        return NearestNeighbors(algorithm="brute", metric=metric).fit(self.examples - self._center)

    def place(self, matrix: Matrix) -> Matrix:
        return self.scaling.apply(impute(matrix, self.typical))

    def distances(self, queries: Matrix, rows: NDArray[np.intp] | None = None) -> Matrix:
        """From each placed query to every example, or to its own row of `rows`."""
        total = np.zeros((len(queries), len(self.examples)) if rows is None else rows.shape)
        for j, stored in enumerate(self.examples.T):
            theirs, ours = stored if rows is None else stored[rows], queries[:, j, None]
            gap = ours != theirs if self.nominal[j] else np.abs(ours - theirs)
            if self.power == np.inf:
                np.maximum(total, gap, out=total)
            else:
                total += gap * gap if self.power == 2 else gap
        return np.sqrt(total) if self.power == 2 else total

    def nearest(self, queries: Matrix, count: int) -> tuple[Matrix, NDArray[np.intp]]:
        """Distances to each placed query's `count` nearest examples, and their rows, in order."""
        if isinstance(self._index, cKDTree):
            distances, rows = self._index.query(queries, k=count, p=self.power)
            return distances.reshape(-1, count), rows.reshape(-1, count)
        if self._index is not None:
            rows = self._index.kneighbors(queries - self._center, count, return_distance=False)
        else:
            blocks = 1 + len(queries) * len(self.examples) // BLOCK_CELLS
            rows = np.vstack(
                [
                    np.argpartition(self.distances(block), count - 1)[:, :count].copy()
                    for block in np.array_split(queries, blocks)
                ]
            )
        distances = self.distances(queries, rows)
        order = distances.argsort(axis=1)
        return np.take_along_axis(distances, order, 1), np.take_along_axis(rows, order, 1)
