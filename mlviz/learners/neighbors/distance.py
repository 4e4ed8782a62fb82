"""How far apart two examples are, whatever the types of their features."""

from collections.abc import Collection, Mapping, Sequence
from copy import copy
from numbers import Integral
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree
from sklearn.neighbors import NearestNeighbors

from mlviz.errors import InputError
from mlviz.learners.columns import Column, Ints, Matrix
from mlviz.learners.neighbors.hierarchy import path_gaps
from mlviz.learners.scaling import Scaling, impute, typical_values

METRICS = {"euclidean": 2.0, "manhattan": 1.0, "chebyshev": np.inf}
MISSING = ("impute", "farthest")
# Past this many features a k-d tree prunes too little to beat brute force.
TREE_FEATURES = 8
BLOCK_CELLS = 2_000_000
# Distances that differ by rounding alone are equal.
SAME = 1 + 1e-9

FeatureWeights = Sequence[float] | Matrix | Mapping[Any, float]


class Space:
    """The stored examples, placed where distances are measured. KNN explains the arguments."""

    def __init__(
        self,
        matrix: Matrix,
        columns: tuple[Column, ...],
        *,
        scale: bool = True,
        metric: str = "euclidean",
        hierarchies: Mapping[Any, Mapping[Any, Any]] | None = None,
        missing: str = "impute",
        feature_weights: FeatureWeights | None = None,
    ) -> None:
        check_choice("metric", metric, METRICS)
        check_choice("missing", missing, MISSING)
        self.power = METRICS[metric]
        self.nominal = np.array([column.kind == "nominal" for column in columns])
        self.paths = _paths(columns, hierarchies or {})
        self.typical = typical_values(matrix, columns) if missing == "impute" else None
        self.weights = _weights(columns, feature_weights)
        # Weighting a number stretches its axis, so an index or a Voronoi diagram of the placed
        # examples needs to know nothing of weights. A nominal code has no axis: see `gaps`.
        units = Scaling.learn(matrix, columns, scale)
        with np.errstate(divide="ignore", over="ignore"):
            self.scaling = Scaling(units.low, units.span / np.where(self.nominal, 1, self.weights))
        self.examples = self.place(matrix)
        if missing == "farthest":
            self.ends = list(map(_ends, columns, self.examples.T, self.weights))
        self._index: Any = None
        if not self.nominal.any() and missing == "impute":
            self._index = self._build_index(metric)

    def _build_index(self, metric: str) -> Any:
        if self.examples.shape[1] <= TREE_FEATURES:
            return cKDTree(self.examples)
        # Brute force loses digits far from the origin, so it gets centered examples.
        self._center = self.examples.mean(axis=0)
        return NearestNeighbors(algorithm="brute", metric=metric).fit(self.examples - self._center)

    def place(self, matrix: Matrix) -> Matrix:
        return self.scaling.apply(matrix if self.typical is None else impute(matrix, self.typical))

    def with_examples(self, examples: Matrix) -> Self:
        """The same measure, but for `distances` to these placed examples."""
        other = copy(self)
        other.examples = examples
        return other

    def gaps(self, j: int, ours: Matrix, theirs: Matrix) -> Matrix:
        """The differences in feature j between placed values, times the feature's weight."""
        if self.typical is None and (np.isnan(ours).any() or np.isnan(theirs).any()):
            low, high = self.ends[j]
            present = np.fmax(ours, theirs)
            farthest = high if self.nominal[j] else np.maximum(present - low, high - present)
            known = self.gaps(j, np.nan_to_num(ours), np.nan_to_num(theirs))
            unknown = np.nan_to_num(farthest, nan=high - low)
            return np.where(np.isnan(ours + theirs), unknown, known)
        if not self.nominal[j]:
            return np.abs(ours - theirs)
        if j in self.paths:
            return (self.weights[j] * self.paths[j])[ours.astype(int), theirs.astype(int)]
        # Booleans take an eighth of the memory, and are that much quicker to add up.
        return ours != theirs if self.weights[j] == 1 else self.weights[j] * (ours != theirs)

    def distances(self, queries: Matrix, rows: Ints | None = None) -> Matrix:
        """From each placed query to every example, or to its own row of `rows`."""
        total = np.zeros((len(queries), len(self.examples)) if rows is None else rows.shape)
        for j, stored in enumerate(self.examples.T):
            gap = self.gaps(j, queries[:, j, None], stored if rows is None else stored[rows])
            if self.power == np.inf:
                np.maximum(total, gap, out=total)
            else:
                total += gap * gap if self.power == 2 else gap
        return np.sqrt(total) if self.power == 2 else total

    def nearest(self, queries: Matrix, count: int) -> tuple[Matrix, Ints]:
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


def check_k(k: int) -> None:
    if not isinstance(k, Integral) or k < 1:
        raise InputError(f"k must be a whole number of at least 1, not {k!r}.")


def check_choice(name: str, value: str, allowed: Collection[str]) -> None:
    if value not in allowed:
        raise InputError(f"{name} must be one of {', '.join(allowed)}, not {value!r}.")


def _weights(columns: tuple[Column, ...], given: FeatureWeights | None) -> Matrix:
    """One for each feature. A feature that is not named has weight 1."""
    if given is None:
        return np.ones(len(columns))
    if isinstance(given, Mapping | pd.Series):
        named, names = dict(given), [column.name for column in columns]
        for name in named.keys() - names:
            raise InputError(f"There is a weight for {name!r}, which is no feature here.")
        given = [named.get(name, 1) for name in names]
    try:
        weights = np.array(given, dtype=float)
    except (TypeError, ValueError):
        raise InputError("feature_weights must be numbers, in a list or by column.") from None
    if weights.shape != (len(columns),):
        raise InputError(f"feature_weights must list one number per feature: {len(columns)} here.")
    if not np.isfinite(weights).all() or (weights < 0).any():
        raise InputError("A feature's weight cannot be negative, infinite or missing.")
    if not weights.any():
        raise InputError("With every weight at zero, all examples are equally near. Raise one.")
    return weights


def _ends(column: Column, placed: Matrix, weight: float) -> tuple[float, float]:
    """The two values from which a missing one may be farthest."""
    if column.kind != "continuous":
        return 0, weight
    low, high = np.nan_to_num([np.fmin.reduce(placed), np.fmax.reduce(placed)]).tolist()
    return low, high


def _paths(columns: tuple[Column, ...], hierarchies: Mapping[Any, Any]) -> dict[int, Matrix]:
    nominal = {column.name: j for j, column in enumerate(columns) if column.kind == "nominal"}
    for name in hierarchies.keys() - nominal.keys():
        raise InputError(f"There is a hierarchy for {name!r}, which is no nominal feature here.")
    return {
        nominal[n]: path_gaps(tree, columns[nominal[n]].values) for n, tree in hierarchies.items()
    }
