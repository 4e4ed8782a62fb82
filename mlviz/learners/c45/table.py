"""The table as C4.5 sees it: discrete and continuous features, and conditions on them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np

from mlviz.learners.columns import Bits, Column, Ints, Matrix, TableClassifier
from mlviz.learners.scaling import impute, typical_values

Relation = Literal["=", "≤", ">"]


@dataclass(frozen=True)
class Condition:
    """A test of one feature, such as `outlook = sunny` or `humidity ≤ 75`."""

    feature: int
    name: str
    relation: Relation
    value: Any
    # The value as the encoded table holds it.
    code: float = field(repr=False)

    @classmethod
    def on(cls, feature: int, column: Column, relation: Relation, code: float) -> "Condition":
        value = code if column.kind == "continuous" else column.values[int(code)]
        name = column.name if isinstance(column.name, str) else f"x{feature + 1}"
        return cls(feature, name, relation, value, code)

    def holds(self, values: Matrix) -> Bits:
        """Which of these encoded values of the feature meet the condition."""
        if self.relation == "=":
            return values == self.code
        return values <= self.code if self.relation == "≤" else values > self.code

    def __str__(self) -> str:
        value = self.value
        if isinstance(value, float):
            # Six digits would make all large values, such as time stamps, look alike.
            value = f"{value:.6g}" if abs(value) < 1e5 else f"{value:.12g}"
        return f"{self.name} {self.relation} {value}"


# The conditions on the branches below a node, in order.
Test = tuple[Condition, ...]


@dataclass(frozen=True)
class TrainingSet:
    """Encoded rows with nothing missing, and each row's class as an index."""

    matrix: Matrix
    classes: Ints
    n_classes: int
    columns: tuple[Column, ...]

    def class_counts(self, rows: Ints | Bits) -> Ints:
        return np.bincount(self.classes[rows], minlength=self.n_classes)


class C45Learner(TableClassifier):
    """How the tree and the rules read a table.

    A numeric column of only 0 and 1 is Boolean. An ordered feature is cut at a threshold, like a
    continuous one. A missing value is replaced by the training rows' median or mode.
    """

    def _training_set(self, X: Any, y: Any) -> TrainingSet:
        matrix, classes = self._learn_table(X, y)
        only_bits = ((matrix == 0) | (matrix == 1) | np.isnan(matrix)).all(axis=0)
        self._zero_one = only_bits & [column.kind == "continuous" for column in self.columns_]
        columns = tuple(
            Column(column.name, "nominal", (0, 1)) if zero_one else column
            for column, zero_one in zip(self.columns_, self._zero_one, strict=True)
        )
        self.typical_ = typical_values(matrix, columns)
        # Conditions read one feature at a time, which is faster when columns are contiguous.
        matrix = np.asfortranarray(impute(matrix, self.typical_))
        return TrainingSet(matrix, classes, len(self.classes_), columns)

    def _queries(self, X: Any) -> Matrix:
        matrix = np.array(impute(self._encode(X), self.typical_), order="F")
        matrix[:, self._zero_one] = matrix[:, self._zero_one] > 0.5
        return matrix


def cuts(conditions: Iterable[Condition], columns: tuple[Column, ...]) -> list[Matrix]:
    """For each feature, the sorted values at which a model of these conditions can change its mind.

    A value on a cut belongs to the side below it. Features that are not numbers are cut halfway
    between their codes.
    """
    tested: list[set[float]] = [set() for _ in columns]
    for condition in conditions:
        tested[condition.feature].add(condition.code)
    found: list[Matrix] = []
    for column, codes in zip(columns, tested, strict=True):
        below = range(len(column.values) - 1) if column.kind == "nominal" else sorted(codes)
        found.append(np.array(below, dtype=float) + (0 if column.kind == "continuous" else 0.5))
    return found
