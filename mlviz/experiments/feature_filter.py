"""A filter: it ranks the features one at a time, and never asks a learner."""

from dataclasses import dataclass

import pandas as pd
from scipy.stats.contingency import crosstab

from mlviz.experiments.tables import Rows
from mlviz.learners.information import information_gain

BINS = 5


@dataclass(frozen=True)
class Ranking:
    """Each feature's information gain in bits, the features from best to worst, and those kept."""

    gains: tuple[float, ...]
    order: tuple[int, ...]
    kept: tuple[int, ...]


def rank(X: pd.DataFrame, y: Rows, keep: int) -> Ranking:
    gains = [feature_gain(groups(column), y) for _, column in X.items()]
    # Gains that differ by rounding alone are equal, and the earlier column leads.
    order = sorted(range(len(gains)), key=lambda j: -round(gains[j], 12))
    return Ranking(tuple(gains), tuple(order), tuple(sorted(order[:keep])))


def groups(column: pd.Series) -> Rows:
    """Each row's value as a code. Numbers are cut into fifths; missing is a value of its own."""
    if column.dtype.kind in "iuf" and column.nunique() > BINS:
        column = (column.rank() - 0.5) * BINS // column.count()
    return pd.factorize(column, use_na_sentinel=False)[0]


def feature_gain(values: Rows, y: Rows) -> float:
    """What a discrete feature's values tell about the class, in bits."""
    return float(information_gain(crosstab(values, y).count))
