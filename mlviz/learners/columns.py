"""Turns a table of mixed feature types into the matrix of numbers that learners work on."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_numeric_dtype
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import (
    check_array,
    check_consistent_length,
    check_is_fitted,
    column_or_1d,
    validate_data,
)

Matrix = NDArray[np.float64]
Ints = NDArray[np.intp]
Rows = Ints
Bits = NDArray[np.bool_]
UNSEEN = -1.0


@dataclass(frozen=True)
class Column:
    """A feature's type and, unless it is continuous, its values in the order of their codes."""

    name: Any
    kind: Literal["continuous", "ordered", "nominal"]
    values: tuple[Any, ...] = ()

    @classmethod
    def of(cls, series: pd.Series) -> Self:
        if isinstance(series.dtype, pd.StringDtype):
            texts = (value for value in series.unique().tolist() if isinstance(value, str))
            return cls(series.name, "nominal", tuple(sorted(texts)))
        if isinstance(series.dtype, pd.CategoricalDtype) and series.dtype.ordered:
            return cls(series.name, "ordered", tuple(series.dtype.categories))
        if is_bool_dtype(series):
            return cls(series.name, "nominal", (False, True))
        if is_numeric_dtype(series):
            return cls(series.name, "continuous")
        seen = series.dropna().unique()
        return cls(series.name, "nominal", tuple(sorted(seen, key=str)))

    def encode(self, series: pd.Series) -> Matrix:
        """Numbers as they are, other values as codes; NaN if missing, UNSEEN if new."""
        if self.kind == "continuous":
            return series.to_numpy(dtype=float, na_value=np.nan)
        if series.dtype == bool:
            return self.encode_places(series.to_numpy(np.intp), (False, True))
        places, distinct = series.array.factorize()
        return self.encode_places(places, distinct.tolist())

    def encode_places(self, places: Ints, distinct: Iterable[Any]) -> Matrix:
        """`encode` for values given by their places in `distinct`, or by -1 if they are missing."""
        # A new ordered value has no rank, so it is as good as missing.
        new = np.nan if self.kind == "ordered" else UNSEEN
        codes = {value: code for code, value in enumerate(self.values)}
        return np.array([*(codes.get(value, new) for value in distinct), np.nan])[places]


@dataclass(frozen=True)
class CodedFrame:
    """A data frame that is read once for many fits: pandas takes longer than most learners do.

    A learner makes the same of some of its rows as it would of the frame's.
    """

    matrix: Matrix
    columns: tuple[Column, ...]
    # The features whose type does not list their values, so that a learner knows those it has seen.
    open_ended: frozenset[int]

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        features = [series for _, series in frame.items()]
        columns = tuple(map(Column.of, features))
        nominal = (j for j, column in enumerate(columns) if column.kind == "nominal")
        open_ended = frozenset(j for j in nominal if not is_bool_dtype(features[j]))
        return cls(_encode_frame(frame, columns), columns, open_ended)

    def take(self, rows: Rows, axis: Literal[0] = 0) -> Self:
        return replace(self, matrix=self.matrix.take(rows, axis))

    def seen_columns(self) -> Iterator[Column]:
        """As `Column.of` finds them in these rows alone."""
        for j, column in enumerate(self.columns):
            if j in self.open_ended:
                seen = np.bincount(self._places(j) + 1)[1:].tolist()
                yield Column(column.name, column.kind, tuple(compress(column.values, seen)))
            else:
                yield column

    def encode(self, columns: tuple[Column, ...]) -> Matrix:
        matrix = self.matrix.copy()
        for j, (ours, theirs) in enumerate(zip(self.columns, columns, strict=True)):
            if ours.values != theirs.values:
                matrix[:, j] = theirs.encode_places(self._places(j), ours.values)
        return matrix

    def _places(self, j: int) -> Ints:
        return np.fmax(self.matrix[:, j], -1).astype(np.intp)


def _encode_frame(frame: pd.DataFrame, columns: tuple[Column, ...]) -> Matrix:
    matrix = np.empty(frame.shape)
    for j, (_, series) in enumerate(frame.items()):
        matrix[:, j] = columns[j].encode(series)
    return matrix if _is_plain(matrix) else check_array(matrix, ensure_all_finite="allow-nan")


def numbered(labels: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The distinct labels in order, and each one's place. `return_inverse` is far slower."""
    distinct = np.unique(labels)
    return distinct, distinct.searchsorted(labels)


def median(values: Matrix) -> float:
    """Of numbers that are all there. `np.median` spends ten times as long on its options."""
    ordered, count = np.sort(values), len(values)
    middle = ordered[(count - 1) // 2 : count // 2 + 1].tolist()
    return float(sum(middle) / len(middle))


def _is_plain(X: Any) -> bool:
    """Whether X can skip scikit-learn's validation, which takes longer than a small fit."""
    is_matrix = type(X) is np.ndarray and X.dtype == np.float64 and X.ndim == 2
    return is_matrix and X.size > 0 and not np.isinf(X).any()


class ReadsColumns(BaseEstimator):
    """An estimator that takes arrays or data frames, and remembers each feature's type."""

    columns_: tuple[Column, ...]

    def _learn_columns(self, X: Any) -> Matrix:
        if isinstance(X, CodedFrame):
            self.columns_ = tuple(map(self._completed, X.seen_columns()))
            self.n_features_in_ = len(self.columns_)
            return X.encode(self.columns_)
        if isinstance(X, pd.DataFrame):
            validate_data(self, X, skip_check_array=True)
            self.columns_ = tuple(self._completed(Column.of(series)) for _, series in X.items())
            return _encode_frame(X, self.columns_)
        if getattr(X, "dtype", None) is not None and X.dtype.kind in "bUS" and X.ndim == 2:
            return self._learn_columns(pd.DataFrame(X))
        if _is_plain(X) and not hasattr(self, "feature_names_in_"):
            matrix, self.n_features_in_ = X, X.shape[1]
        else:
            matrix = validate_data(self, X, dtype=float, ensure_all_finite="allow-nan")
        self.columns_ = tuple(Column(j, "continuous") for j in range(matrix.shape[1]))
        return matrix

    def _completed(self, column: Column) -> Column:
        return column

    def _encode(self, X: Any) -> Matrix:
        if not hasattr(self, "columns_"):
            check_is_fitted(self)
        if isinstance(X, CodedFrame):
            return X.encode(self.columns_)
        if isinstance(X, pd.DataFrame) or any(c.kind != "continuous" for c in self.columns_):
            validate_data(self, X, skip_check_array=True, reset=False)
            return _encode_frame(pd.DataFrame(X), self.columns_)
        if _is_plain(X) and X.shape[1] == len(self.columns_):
            return X
        return validate_data(self, X, dtype=float, ensure_all_finite="allow-nan", reset=False)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


class TableClassifier(ClassifierMixin, ReadsColumns):
    """What our classifiers share: reading the training table and its classes."""

    classes_: NDArray[Any]

    def _learn_table(self, X: Any, y: Any) -> tuple[Matrix, NDArray[np.intp]]:
        """The encoded rows, and each row's class as an index into `classes_`."""
        matrix = self._learn_columns(X)
        if not (type(y) is np.ndarray and y.dtype.kind in "iub" and y.shape == (len(matrix),)):
            y = check_array(column_or_1d(y, warn=True), ensure_2d=False, dtype=None, input_name="y")
            check_consistent_length(matrix, y)
            check_classification_targets(y)
        self.classes_, classes = numbered(y)
        return matrix, classes
