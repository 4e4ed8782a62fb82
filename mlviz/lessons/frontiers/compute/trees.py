"""A fitted tree as nested boxes of the plane, and the part of it that a diagram has room for."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.learners.c45.tree import C45Tree
from mlviz.learners.columns import Ints

# A path names a node by the answers that lead to it.
YES, NO = "y", "n"
MOST_ENDS, MOST_LEVELS = 8, 4


@dataclass(frozen=True, eq=False)
class Branch:
    path: str
    box: Box
    # The training examples that reach it, by class.
    counts: Ints
    label: int
    # The feature, and the value that it is at most on the first child's side.
    test: tuple[int, float] | None = None
    children: tuple["Branch", ...] = ()

    def walk(self) -> Iterator["Branch"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def leaves(self) -> int:
        return sum(not branch.children for branch in self.walk())

    def toward(self, path: str) -> "Branch":
        """The node on that path, or the leaf at which the path runs out."""
        branch = self
        for answer in path:
            branch = branch.children[answer == NO] if branch.children else branch
        return branch

    def leaf_at(self, spot: Any) -> "Branch":
        return (
            self.children[int(spot[self.test[0]] > self.test[1])].leaf_at(spot)
            if self.test
            else self
        )


def is_tree(model: Any) -> bool:
    return isinstance(model, DecisionTreeClassifier | C45Tree)


def _read(model: Any, node: Any) -> tuple[int, tuple[int, float] | None, tuple[Any, ...]]:
    """A node's place in `classes_`, its test and its children."""
    if isinstance(model, C45Tree):
        test = (node.test[0].feature, node.test[0].code) if node.test else None
        return node.label, test, node.children
    tree = model.tree_
    label, left = int(tree.value[node, 0].argmax()), tree.children_left[node]
    if left < 0:
        return label, None, ()
    return (
        label,
        (int(tree.feature[node]), float(tree.threshold[node])),
        (left, tree.children_right[node]),
    )


def branches(model: Any, plane: Plane) -> Branch:
    is_ours = isinstance(model, C45Tree)
    # scikit-learn rounds examples to 32 bits before it tests them.
    points = plane.points if is_ours else plane.points.astype(np.float32).astype(float)

    def branch(node: Any, path: str, box: Box, rows: Ints) -> Branch:
        place, test, children = _read(model, node)
        counts = np.bincount(plane.classes[rows], minlength=len(plane.class_names))
        below: tuple[Branch, ...] = ()
        if test:
            j, at = test
            low, high, passes = list(box), list(box), points[rows, j] <= at
            low[j + 2] = high[j] = min(max(at, box[j]), box[j + 2])
            below = (
                branch(children[0], path + YES, Box(*low), rows[passes]),
                branch(children[1], path + NO, Box(*high), rows[~passes]),
            )
        return Branch(path, box, counts, int(model.classes_[place]), test, below)

    return branch(model.tree_ if is_ours else 0, "", plane.box, np.arange(len(points)))


def window(root: Branch, picked: Branch) -> tuple[Branch, set[Branch]]:
    """A diagram's top node, and those whose children it shows: `picked`, then the busiest."""
    top = root.toward(picked.path[: max(0, len(picked.path) + bool(picked.children) - MOST_LEVELS)])
    depths = range(len(top.path), len(picked.path) + bool(picked.children))
    opened = {root.toward(picked.path[:depth]) for depth in depths}
    while len(opened) + 1 < MOST_ENDS:
        shut = [
            child
            for branch in opened
            for child in branch.children
            if child.children
            and child not in opened
            and len(child.path) - len(top.path) < MOST_LEVELS
        ]
        if not shut:
            break
        opened.add(max(shut, key=lambda child: (child.counts.sum(), child.path)))
    return top, opened
