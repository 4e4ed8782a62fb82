"""C4.5 (Quinlan, release 8): grow a decision tree by gain ratio, then prune it pessimistically."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.c45.pessimism import pessimistic_errors
from mlviz.learners.c45.splits import MIN_BRANCH, SplitChooser
from mlviz.learners.c45.table import C45Learner, Condition, Test, TrainingSet, cuts
from mlviz.learners.columns import Ints, Matrix

# Python could not pickle or copy a tree much deeper than this.
MAX_DEPTH = 100
# The smaller tree wins unless it is estimated to make more than this many extra errors.
TOLERANCE = 0.1


@dataclass(frozen=True)
class Node:
    """A class, as an index, and a test with one condition per child. A leaf has no test."""

    label: int
    test: Test = ()
    children: tuple["Node", ...] = ()

    def conditions(self) -> Iterator[Condition]:
        yield from self.test
        for child in self.children:
            yield from child.conditions()


def divide(test: Test, matrix: Matrix, rows: Ints) -> list[Ints]:
    """The rows that go down each branch."""
    values = matrix[:, test[0].feature][rows]
    return [rows[condition.holds(values)] for condition in test]


def grow(data: TrainingSet) -> Node:
    """The unpruned tree."""
    chooser = SplitChooser(data)

    def subtree(rows: Ints, fallback: int, depth: int) -> tuple[Node, int]:
        """A tree for these rows, and how many of them it gets wrong."""
        counts = data.class_counts(rows)
        label = int(counts.argmax()) if len(rows) else fallback
        leaf, leaf_errors = Node(label), len(rows) - int(counts[label])
        if leaf_errors == 0 or len(rows) < 2 * MIN_BRANCH or depth == MAX_DEPTH:
            return leaf, leaf_errors
        test = chooser.best_test(rows, counts)
        if not test:
            return leaf, leaf_errors

        grown = [subtree(part, label, depth + 1) for part in divide(test, data.matrix, rows)]
        children, errors = zip(*grown, strict=True)
        if sum(errors) >= leaf_errors:
            return leaf, leaf_errors
        return Node(label, test, children), sum(errors)

    return subtree(np.arange(len(data.classes)), fallback=0, depth=0)[0]


def prune(node: Node, data: TrainingSet, rows: Ints) -> tuple[Node, float]:
    """The best of the node, a leaf, and its busiest branch; and that choice's estimated errors."""
    if not len(rows):
        return Node(node.label), 0.0
    leaf = Node(int(data.class_counts(rows).argmax()))
    as_leaf = estimate(leaf, data, rows)
    if not node.test:
        return leaf, as_leaf

    parts = divide(node.test, data.matrix, rows)
    pruned = [prune(child, data, part) for child, part in zip(node.children, parts, strict=True)]
    children, estimates = zip(*pruned, strict=True)
    as_is = sum(estimates)
    busiest = children[max(range(len(parts)), key=lambda i: (len(parts[i]), i))]
    as_branch = estimate(busiest, data, rows) if busiest.test else as_leaf

    if as_leaf <= min(as_is, as_branch) + TOLERANCE:
        return leaf, as_leaf
    if as_branch <= as_is + TOLERANCE:
        return prune(busiest, data, rows)
    return Node(leaf.label, node.test, children), as_is


def estimate(node: Node, data: TrainingSet, rows: Ints) -> float:
    """The pessimistic errors of a tree if each leaf took the majority of the rows that reach it."""
    reached = descend(node, data.matrix, rows)
    counts = np.array([data.class_counts(part) for at, part in reached if not at.test])
    sizes = counts.sum(axis=1)
    return float(pessimistic_errors(sizes, sizes - counts.max(axis=1)).sum())


def descend(root: Node, matrix: Matrix, rows: Ints) -> Iterator[tuple[Node, Ints]]:
    """Every node that some of the rows reach, with those rows; parents before their children."""
    waiting = [(root, rows)]
    while waiting:
        node, rows = waiting.pop()
        yield node, rows
        if node.test:
            parts = zip(node.children, divide(node.test, matrix, rows), strict=True)
            waiting += [(child, part) for child, part in parts if len(part)]


class C45Tree(C45Learner):
    """C4.5's pruned decision tree.

    `X` is examples x features, as an array or a data frame, and `y` has each example's class.
    `tree_` is its root. `cuts_` holds, for each feature, the sorted values at which the
    prediction can change.

    >>> str(C45Tree().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")).tree_.test[0])
    'x1 ≤ 3'
    """

    def fit(self, X: Any, y: Any) -> Self:
        data = self._training_set(X, y)
        self.tree_, _ = prune(grow(data), data, np.arange(len(data.classes)))
        self.cuts_ = cuts(self.tree_.conditions(), data.columns)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        matrix = self._queries(X)
        labels = np.empty(len(matrix), dtype=np.intp)
        # A row with an unseen value fits no branch, so it keeps the class of the node it got to.
        for node, rows in descend(self.tree_, matrix, np.arange(len(matrix))):
            labels[rows] = node.label
        return self.classes_[labels]
