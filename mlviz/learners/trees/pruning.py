"""Grow a decision tree until it fits, then keep only some of its cuts.

A pruned tree is told by its leaves: the nodes of the full tree at which it stops.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc
from sklearn.tree import DecisionTreeClassifier

Nodes = NDArray[np.intp]


class FullTree:
    """Grown by always making the cut that gains the most information. Classes are 0, 1, 2, ...

    Node 0 is the root, and the i-th cut, counting from 1, makes nodes 2i - 1 and 2i.
    """

    def __init__(self, X: Any, y: Any) -> None:
        # Given a limit on leaves, even one never reached, scikit-learn makes the best cut first.
        self.model = DecisionTreeClassifier(
            criterion="entropy", max_leaf_nodes=len(y) + 1, random_state=0
        ).fit(X, y)
        grown = self.model.tree_
        self.left, self.right = grown.children_left, grown.children_right
        # Training examples, as nodes x classes.
        self.counts = np.rint(grown.value[:, 0] * grown.n_node_samples[:, None])
        self.labels = self.model.classes_[self.counts.argmax(axis=1)]
        inner = np.flatnonzero(self.left > 0)
        self.cuts = inner[np.argsort(self.left[inner])]
        self.size = len(self.cuts) + 1

    def of_size(self, leaves: int) -> Nodes:
        """The tree as it stood when it had that many leaves."""
        made = self.cuts[: leaves - 1]
        return np.setdiff1d(np.arange(2 * len(made) + 1), made)

    def penalized(self, penalty: float) -> Nodes:
        """The smallest of the prunings with the lowest training error + penalty x leaves."""
        mistakes = self.counts.sum(axis=1) - self.counts.max(axis=1)
        cost = mistakes / self.counts[0].sum() + penalty
        worthwhile = np.zeros(len(cost), dtype=bool)
        for node in self.cuts[::-1]:
            below = cost[self.left[node]] + cost[self.right[node]]
            if below < cost[node] - 1e-12:
                cost[node], worthwhile[node] = below, True
        return self._stopping(worthwhile)

    def significant(self, level: float) -> Nodes:
        """Stops at any cut whose chi-square test gives a p-value above `level`."""
        passes = np.zeros(len(self.counts), dtype=bool)
        sides = np.column_stack([self.left[self.cuts], self.right[self.cuts]])
        passes[self.cuts] = chi_square_p(self.counts[sides]) <= level
        return self._stopping(passes)

    def _stopping(self, allowed: NDArray[np.bool_]) -> Nodes:
        leaves = {0}
        for node in self.cuts[allowed[self.cuts]]:
            if node in leaves:
                leaves ^= {node, self.left[node], self.right[node]}
        return np.array(sorted(leaves))


def chi_square_p(tables: NDArray[np.float64]) -> NDArray[np.float64]:
    """How often chance alone parts the classes so unevenly, for tables of cuts x 2 x classes."""
    sides, classes = tables.sum(axis=2, keepdims=True), tables.sum(axis=1, keepdims=True)
    expected = sides * classes / sides.sum(axis=1, keepdims=True)
    # A class that has no example at the node adds nothing, and no degree of freedom.
    statistic = ((tables - expected) ** 2 / np.where(classes, expected, 1)).sum(axis=(1, 2))
    return chdtrc(np.maximum(np.count_nonzero(classes, axis=(1, 2)) - 1, 1), statistic)
