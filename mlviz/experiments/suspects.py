"""What should not be in a table: ids, features that give the class away, and copied rows."""

import re

import numpy as np
import pandas as pd

from mlviz.data.dataset import Dataset
from mlviz.experiments.tables import Rows, class_codes
from mlviz.learners.columns import Bits, Matrix

ID_NAME = re.compile(r"(?i:(^|[\W_])(id|index|key|serial|row|code)$|^id[\W_])|[a-z]I[dD]$")
# With fewer rows, or fewer outside the commonest class, an honest feature would often be accused.
MIN_ROWS, MIN_OTHERS = 8, 4
# A giveaway is this accurate by itself, and makes at most this share of the default's errors.
GIVEAWAY_ACCURACY, GIVEAWAY_ERRORS = 0.98, 0.1
# Copies are reported from this share of the rows, if some feature has more values than a rating.
COPIED_SHARE, RATING_VALUES = 0.1, 10


def id_like(data: Dataset) -> list[str]:
    """Columns that name or number the rows, and do not describe them."""
    # One look at the top rules out most columns of a wide table.
    top = data.X.iloc[:20].select_dtypes("floating")
    fractional = top.columns[(top % 1 > 0).any().to_numpy(bool)]
    rest = data.X.loc[:, ~data.X.columns.isin(fractional)]
    return [str(name) for name, column in rest.items() if _is_id(str(name), column)]


def _is_id(name: str, column: pd.Series) -> bool:
    if column.dtype.kind not in "iuf":
        rows = column.count()
        return rows >= MIN_ROWS and column.nunique() >= 0.9 * rows
    values = column.to_numpy(float, na_value=np.nan)
    values = values[~np.isnan(values)]
    if len(values) < MIN_ROWS or (values % 1).any():
        return False
    # Measurements can all differ too, but they seldom count off the rows.
    distinct = len(pd.unique(values))
    counts_off = distinct == len(values) and np.ptp(values) < 1.1 * len(values)
    return bool(counts_off or (distinct >= 0.9 * len(values) and ID_NAME.search(name)))


def copies(data: Dataset) -> Bits:
    """The rows that repeat an earlier one, if they are many and chance would hardly repeat any."""
    rows = pd.util.hash_pandas_object(data.X, index=False).to_numpy()
    repeated = pd.DataFrame({"row": rows, "class": class_codes(data)}).duplicated().to_numpy()
    if repeated.mean() >= COPIED_SHARE:
        values = data.X.nunique().clip(lower=1).to_numpy()
        # Rows that come near to filling their space are bound to meet.
        roomy = np.log(values).sum() >= 1.5 * np.log((~repeated).sum())
        if roomy and values.max() > RATING_VALUES:
            return repeated
    return np.zeros_like(repeated)


def giveaways(data: Dataset) -> dict[str, float]:
    """The features that all but settle the class alone, with that accuracy, the highest first."""
    # A row's copy would vouch for every feature.
    own = ~copies(data)
    X, y = data.X[own], class_codes(data)[own]
    others = len(y) - np.bincount(y).max()
    if len(y) < MIN_ROWS or others < MIN_OTHERS:
        return {}
    needed = max(GIVEAWAY_ACCURACY, 1 - GIVEAWAY_ERRORS * others / len(y))
    alone = {str(name): accuracy_alone(column, y) for name, column in X.items()}
    return {n: alone[n] for n in sorted(alone, key=lambda n: -alone[n]) if alone[n] >= needed}


def accuracy_alone(column: pd.Series, y: Rows) -> float:
    """Of the better of two one-feature rules: a class for each value, or a range for each class."""
    right = _right_by_value(pd.factorize(column, use_na_sentinel=False)[0], y)
    if column.dtype.kind in "iuf":
        right = max(right, _right_by_range(column.to_numpy(float, na_value=np.nan), y))
    return right / len(y)


def _right_by_value(codes: Rows, y: Rows) -> int:
    """Each row is judged by the other rows that share its value, so an id gets none right."""
    counts = np.zeros((codes.max() + 1, y.max() + 1), dtype=np.intp)
    np.add.at(counts, (codes, y), 1)
    most = counts.max(axis=1)
    still_leads = (counts >= most[:, None] - 1).sum(axis=1) == 1
    return int(most[still_leads & (most > 1)].sum())


def _right_by_range(values: Matrix, y: Rows) -> int:
    """Lines the classes up by mean rank, and gives each a stretch of as many rows as it has."""
    missing = np.isnan(values)
    right = int(np.bincount(y[missing], minlength=1).max())
    order = np.argsort(values[~missing])
    values, y = values[~missing][order], y[~missing][order]
    if not len(y):
        return right
    sizes = np.bincount(y)
    classes = np.flatnonzero(sizes)
    classes = classes[np.argsort(np.bincount(y, np.arange(len(y)))[classes] / sizes[classes])]
    ends = values[sizes[classes].cumsum() - 1]
    return right + int((classes[np.searchsorted(ends, values)] == y).sum())
