"""A filter: it ranks the features one at a time, and never asks a learner."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import entr

from mlviz.experiments.subset_search import Subset
from mlviz.experiments.tables import Rows

BINS = 5


@dataclass(frozen=True)
class Ranking:
    """Each feature's information gain in bits, the features from best to worst, and those kept."""

    gains: tuple[float, ...]
    order: tuple[int, ...]
    kept: Subset


def rank(X: pd.DataFrame, y: Rows, keep: int) -> Ranking:
    gains = [information_gain(groups(column), y) for _, column in X.items()]
    # Gains that differ by rounding alone are equal, and the earlier column leads.
    order = sorted(range(len(gains)), key=lambda j: -round(gains[j], 12))
    return Ranking(tuple(gains), tuple(order), tuple(sorted(order[:keep])))


def groups(column: pd.Series) -> Rows:
    """Each row's value as a code. Numbers are cut into fifths; missing is a value of its own."""
    if column.dtype.kind in "iuf" and column.nunique() > BINS:
        column = (column.rank() - 0.5) * BINS // column.count()
    return pd.factorize(column, use_na_sentinel=False)[0]


def information_gain(values: Rows, y: Rows) -> float:
    """H(class) - H(class | value), which is H(class) + H(value) - H(both)."""
    return max(_entropy(y) + _entropy(values) - _entropy(values * (y.max() + 1) + y), 0.0)


def _entropy(codes: Rows) -> float:
    return float(entr(np.unique(codes, return_counts=True)[1] / len(codes)).sum() / np.log(2))
