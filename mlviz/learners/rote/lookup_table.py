"""Rote learning: store every example, and answer only what was seen exactly."""

from collections import Counter, defaultdict
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.columns import Bits, Matrix, TableClassifier

Entry = tuple[float | None, ...]


def _entries(matrix: Matrix) -> list[Entry]:
    """Rows as dictionary keys. NaN equals nothing, so a missing value becomes None."""
    return list(map(tuple, np.where(np.isnan(matrix), None, matrix).tolist()))  # type: ignore[call-overload]


class RoteTable(TableClassifier):
    """A lookup table from feature values to the class that they had in training.

    `knows` says which queries are in the table. A classifier must always answer, so for the others
    `predict` gives the commonest class. Examples with equal features vote; a tie goes to the
    commoner class, then by name.
    """

    table_: dict[Entry, int]
    commonest_: int

    def fit(self, X: Any, y: Any) -> Self:
        matrix, classes = self._learn_table(X, y)
        sizes = np.bincount(classes)
        votes: dict[Entry, Counter[int]] = defaultdict(Counter)
        for entry, label in zip(_entries(matrix), classes.tolist(), strict=True):
            votes[entry][label] += 1
        self.table_ = {
            entry: max(count, key=lambda c: (count[c], sizes[c], -c))
            for entry, count in votes.items()
        }
        self.commonest_ = int(sizes.argmax())
        return self

    def knows(self, X: Any) -> Bits:
        return np.array([entry in self.table_ for entry in _entries(self._encode(X))])

    def predict(self, X: Any) -> NDArray[Any]:
        answers = [self.table_.get(entry, self.commonest_) for entry in _entries(self._encode(X))]
        return self.classes_[answers]
