"""A table of examples and their classes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_bool_dtype, is_numeric_dtype

# Going through more features than this would hold up other visitors, so the pool does it.
WIDE = 200


# Compared by identity, so that it can be part of a cache key.
@dataclass(frozen=True, eq=False)
class Dataset:
    """A data frame `X` of examples x features, whose dtypes are their types, and the classes `y`.

    >>> X = pd.DataFrame({"kg": [4, 30], "barks": [False, True]})
    >>> Dataset(X, pd.Series(["cat", "dog"])).continuous
    ['kg']
    """

    X: pd.DataFrame
    y: pd.Series
    name: str = "your table"
    credit: str = ""
    notes: tuple[str, ...] = ()
    # For each hierarchical feature, its is-a tree from child to parent.
    hierarchies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # Columns that were set aside, and why.
    ignored: Mapping[str, str] = field(default_factory=dict)
    # If the classes were cut from a number by a threshold, that number, with the index of `X`.
    measure: pd.Series | None = None

    @property
    def continuous(self) -> list[str]:
        types = self.X.dtypes.tolist()
        numeric = {
            type for type in set(types) if is_numeric_dtype(type) and not is_bool_dtype(type)
        }
        return [
            n for n, type in zip(self.X.columns.tolist(), types, strict=True) if type in numeric
        ]


def stratified_order(y: NDArray[np.generic], seed: int) -> NDArray[np.intp]:
    """The rows, shuffled so that every prefix has about the classes' true shares.

    Each class leads with one row, so that a training set cut from the front meets even the rarest.
    """
    rng = np.random.default_rng(seed)
    shuffled = rng.permutation(len(y))
    by_class = pd.Series(y[shuffled]).groupby(y[shuffled])
    rank, size = by_class.cumcount().to_numpy(), by_class.transform("size").to_numpy()
    place = np.where(rank == 0, 0, (rank + rng.random(len(y))) / size)
    return shuffled[np.argsort(place, kind="stable")]


def split(
    y: NDArray[np.generic], seed: int, test_share: float = 0.3
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Training rows and test rows. A class with a single row is kept for training."""
    order = stratified_order(y, seed)
    cut = max(len(y) - int(len(y) * test_share), len(pd.unique(y)))
    return order[:cut], order[cut:]
