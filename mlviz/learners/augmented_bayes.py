"""Naive Bayes with arrows between its features, and TAN, which picks them as Chow and Liu do."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from scipy.special import softmax

from mlviz.learners.columns import Column, Ints, Matrix, TableClassifier
from mlviz.learners.information import information_gain
from mlviz.learners.scaling import impute, typical_values

# From one feature to another, by their places.
Arrow = tuple[int, int]
BINS = 5
# Every pair of features is counted, so arrows are limited to so many, with so many values.
MOST_LINKED, MOST_VALUES = 64, 30


def tally(sizes: Sequence[int], *columns: Ints) -> Ints:
    """How many rows have each combination of the columns' codes."""
    cells = np.ravel_multi_index(columns, tuple(sizes))
    return np.bincount(cells, minlength=int(np.prod(sizes))).reshape(sizes)


class Factors:
    """P(class), and each feature's P(value | the features that point at it, class).

    `codes` is examples x features. Each count gets one more (Laplace), so nothing is impossible.
    """

    def __init__(
        self, codes: Ints, sizes: Sequence[int], classes: Ints, arrows: Sequence[Arrow] = ()
    ) -> None:
        self.prior = np.bincount(classes) / len(classes)
        self.families = [[j] for j in range(len(sizes))]
        for tail, head in arrows:
            self.families[head].append(tail)
        self.tables = []
        for family in self.families:
            shape = [*(sizes[j] for j in family), len(self.prior)]
            counts = 1 + tally(shape, *codes.T[family], classes)
            self.tables.append(counts / counts.sum(axis=0))

    def factor(self, j: int, codes: Ints) -> Matrix:
        """Feature j's, as examples x classes."""
        return self.tables[j][tuple(codes.T[self.families[j]])]

    def probabilities(self, codes: Ints) -> Matrix:
        logs = (np.log(self.factor(j, codes)) for j in range(len(self.tables)))
        return softmax(sum(logs, np.log(self.prior)), axis=1)


def class_gains(codes: Ints, sizes: Sequence[int], classes: Ints) -> Matrix:
    """The bits that each feature, alone, tells about the class."""
    tallies = (tally([n, classes.max() + 1], codes[:, j], classes) for j, n in enumerate(sizes))
    return np.array([information_gain(counts) for counts in tallies])


def shared_bits(codes: Ints, sizes: Sequence[int], classes: Ints, a: int, b: int) -> float:
    """What one feature tells about another, to someone who knows the class."""
    counts = tally([sizes[a], sizes[b], classes.max() + 1], codes[:, a], codes[:, b], classes)
    return float(information_gain(counts) @ np.bincount(classes) / len(classes))


def chow_liu(codes: Ints, sizes: Sequence[int], classes: Ints) -> list[Arrow]:
    """The tree whose links share the most bits. Its arrows lead away from the best feature."""
    ranked = np.argsort(-class_gains(codes, sizes, classes).round(12), kind="stable")
    linked = [j for j in ranked.tolist() if 1 < sizes[j] <= MOST_VALUES][:MOST_LINKED]
    if len(linked) < 2:
        return []
    costs = np.zeros((len(linked), len(linked)))
    for (i, a), (k, b) in combinations(enumerate(linked), 2):
        # scipy seeks the least total, and takes a zero for no link.
        costs[i, k] = -1 - shared_bits(codes, sizes, classes, a, b)
    order, parents = breadth_first_order(minimum_spanning_tree(costs), 0, directed=False)
    return [(linked[parents[i]], linked[i]) for i in order[1:]]


class Bins:
    """Turns features into codes. A continuous one is cut into parts of about equal counts.

    A missing or new value counts as the feature's typical one.
    """

    def __init__(self, matrix: Matrix, columns: tuple[Column, ...], count: int) -> None:
        self.typical = typical_values(matrix, columns)
        self.is_named = np.array([column.kind != "continuous" for column in columns])
        self.cuts = [
            np.arange(1, len(column.values)) - 0.5 if named else _even_cuts(values, count)
            for column, named, values in zip(
                columns, self.is_named, impute(matrix, self.typical).T, strict=True
            )
        ]
        self.sizes = [len(cuts) + 1 for cuts in self.cuts]

    def codes(self, matrix: Matrix) -> Ints:
        known = impute(np.where(self.is_named & (matrix < 0), np.nan, matrix), self.typical)
        return np.column_stack([c.searchsorted(v) for c, v in zip(self.cuts, known.T, strict=True)])


def _even_cuts(values: Matrix, count: int) -> Matrix:
    """Halfway between two values, at the gaps nearest to where even shares end."""
    distinct, repeats = np.unique(values, return_counts=True)
    gaps = (distinct[1:] + distinct[:-1]) / 2
    if len(distinct) <= count:
        return gaps
    below, ends = repeats.cumsum()[:-1] / len(values), np.arange(1, count)[:, None] / count
    return np.unique(gaps[np.abs(below - ends).argmin(axis=1)])


class TAN(TableClassifier):
    """Tree-augmented naive Bayes (Friedman, Geiger and Goldszmidt, 1997).

    Each feature depends on the class and on at most one other feature, so it can learn XOR:

    >>> TAN().fit([[0, 0], [0, 1], [1, 0], [1, 1]], list("abba")).predict([[0, 1], [1, 1]]).tolist()
    ['b', 'a']
    """

    def __init__(self, bins: int = BINS) -> None:
        self.bins = bins

    def fit(self, X: Any, y: Any) -> Self:
        matrix, classes = self._learn_table(X, y)
        self.bins_ = Bins(matrix, self.columns_, self.bins)
        self.cuts_ = self.bins_.cuts
        counted = self.bins_.codes(matrix), self.bins_.sizes, classes
        self.arrows_ = chow_liu(*counted)
        self.factors_ = Factors(*counted, self.arrows_)
        return self

    def predict_proba(self, X: Any) -> Matrix:
        matrix = self._encode(X)
        return self.factors_.probabilities(self.bins_.codes(matrix))

    def predict(self, X: Any) -> NDArray[Any]:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]
