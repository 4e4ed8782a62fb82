"""What experiments on a table share: cutting it down to size, and one fit with its test."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from mlviz.data.dataset import Dataset, stratified_order
from mlviz.errors import InputError
from mlviz.learners.columns import CodedFrame, Column, Matrix, Rows
from mlviz.learners.registry import ran_out_of_steps

# These keep one fit to about a second. Cells and width are counted after one-hot coding.
MAX_ROWS, MAX_CELLS, MAX_WIDTH, MAX_CLASSES = 3000, 400_000, 4000, 100


def class_codes(data: Dataset) -> Rows:
    return pd.factorize(data.y.astype(str), sort=True)[0]


@dataclass(frozen=True)
class Coded:
    """A data set as its many fits need it: quick to send to a worker, and to take rows from."""

    X: CodedFrame | Matrix
    y: Rows
    hierarchies: Mapping[str, Mapping[str, str]]

    @classmethod
    def of(cls, data: Dataset) -> Self:
        X = _plain(data.X)
        coded = CodedFrame.of(X) if isinstance(X, pd.DataFrame) else X
        return cls(coded, class_codes(data), data.hierarchies)


def _plain(X: pd.DataFrame) -> pd.DataFrame | Matrix:
    """Learners read a frame column by column, which is most of the work on a wide one."""
    is_numbers = all(dtype.kind in "iuf" for dtype in X.dtypes)
    return X.to_numpy(float, na_value=np.nan) if is_numbers else X


def capped_sample(data: Dataset, seed: int) -> Dataset:
    """The table or, if it is large, a sample of it with a note that says so.

    Rows go before features do, since a single feature may hold the whole concept.
    """
    if data.X.empty:
        raise InputError("This table needs a row, and a feature beside the class.")
    if np.isinf(data.X.select_dtypes("floating").to_numpy(float, na_value=np.nan)).any():
        raise InputError("This table has an infinite value. Replace it, or leave its cell empty.")
    classes, names = pd.factorize(data.y)
    if len(names) > MAX_CLASSES:
        raise InputError(
            f"The class column has {len(names):,} different values. "
            f"Pick one with at most {MAX_CLASSES}."
        )
    rows = stratified_order(classes, seed)[:MAX_ROWS]
    rows = rows[: max(MAX_CELLS // _widths(data.X.iloc[rows]).sum(), 3 * MAX_CLASSES)]
    if len(rows) < len(classes):
        note = f"This is a random sample of {len(rows):,} of the {len(classes):,} rows."
        data = replace(data, X=data.X.iloc[rows], y=data.y.iloc[rows], notes=(*data.notes, note))
    return _narrowed(data, seed)


def _widths(X: pd.DataFrame) -> Rows:
    """Most learners turn a nominal feature into one column for each value."""
    widths = np.ones(X.shape[1], dtype=np.intp)
    for j in np.flatnonzero([dtype.kind not in "iuf" for dtype in X.dtypes]):
        column = Column.of(X.iloc[:, int(j)])
        widths[j] = max(len(column.values), 1) if column.kind == "nominal" else 1
    return widths


def _narrowed(data: Dataset, seed: int) -> Dataset:
    """Picks at random: picking by the classes would let the test rows help the learners."""
    widths = _widths(data.X)
    if widths.sum() <= MAX_WIDTH:
        return data
    order = np.random.default_rng(seed).permutation(len(widths))
    X = data.X.iloc[:, np.sort(order[widths[order].cumsum() <= MAX_WIDTH])]
    note = f"The learners get a random {X.shape[1]:,} of the {len(widths):,} features."
    hierarchies = {name: tree for name, tree in data.hierarchies.items() if name in X}
    return replace(data, X=X, hierarchies=hierarchies, notes=(*data.notes, note))


def fit_and_answer(
    model: Any, X: pd.DataFrame | CodedFrame | Matrix, y: Rows, train: Rows, test: Rows
) -> tuple[Rows, bool]:
    """The fitted model's class for each test row, and whether it ran out of steps."""
    # Some learners refuse a single class, and none could do anything but answer with it.
    if (y[train] == y[train[0]]).all():
        return np.full(len(test), y[train[0]]), False
    if isinstance(X, pd.DataFrame):
        X = _plain(X)
    with warnings.catch_warnings():
        # A small sample of many classes looks to scikit-learn like a regression problem.
        warnings.filterwarnings("ignore", "The number of unique classes")
        model.fit(X.take(train, axis=0), y[train])
    return model.predict(X.take(test, axis=0)), bool(ran_out_of_steps(model))


def fit_and_test(
    model: Any, X: pd.DataFrame | CodedFrame | Matrix, y: Rows, train: Rows, test: Rows
) -> tuple[int, bool]:
    """How many test rows it gets right, and whether it ran out of steps."""
    answers, unsettled = fit_and_answer(model, X, y, train, test)
    return int((answers == y[test]).sum()), unsettled


def confusion(truth: Rows, answers: Rows, classes: int) -> Rows:
    """Counts by true class, then by answer. scikit-learn's checks take longer than a small fit."""
    return np.bincount(truth * classes + answers, minlength=classes**2).reshape(classes, classes)
