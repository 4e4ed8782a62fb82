"""LearnDT: the bare-bones decision tree learner that is Algorithm 1 in Domingos (2012)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.c45.table import C45Learner
from mlviz.learners.c45.tree import MAX_DEPTH
from mlviz.learners.columns import Bits, Ints, Matrix
from mlviz.learners.information import boolean_gains
from mlviz.learners.trees.yes_no import answers, yes_no_questions

# The answers that lead from the root to a node, 0 for no and 1 for yes.
Path = tuple[int, ...]
Action = Literal["enter", "pure", "weigh", "stuck", "choose", "split"]


@dataclass(frozen=True)
class Node:
    """A leaf has a class. Any other node has a feature, and a child for no and one for yes."""

    label: int = -1
    feature: int = -1
    children: tuple["Node", ...] = ()


@dataclass(frozen=True)
class Step:
    """One thing that the algorithm did, at the node that these training rows reached."""

    action: Action
    path: Path
    rows: Ints
    gains: Matrix | None = None


def leaders(gains: Matrix) -> list[int]:
    """The features that gain most. Gains that differ by rounding alone tie."""
    return np.flatnonzero(gains >= gains.max() * (1 - 1e-9)).tolist()


def best_feature(gains: Matrix) -> int:
    return leaders(gains)[0]


class LearnDT(C45Learner):
    """A greedy, unpruned tree of yes-or-no questions, at most MAX_DEPTH of them deep.

    `X` is examples x features, as an array or a data frame, and `y` has each example's class.
    Features that are not Boolean first become the Boolean `questions_`. `tree_` is the root, and
    `trace_` lists the steps that grew it.

    choices: {path: feature} overrules the algorithm, wherever that feature divides examples of
        mixed classes.

    >>> LearnDT().fit([[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "yes", "no", "yes"]).tree_.feature
    1
    """

    def __init__(self, choices: Mapping[Path, int] | None = None) -> None:
        self.choices = choices

    def fit(self, X: Any, y: Any) -> Self:
        data = self._training_set(X, y)
        self.questions_ = yes_no_questions(data)
        self.trace_: list[Step] = []
        bits = answers(self.questions_, data.matrix)
        self.tree_ = self._grow(bits, data.classes, np.arange(len(bits)), ())
        return self

    def _grow(self, X: Bits, y: Ints, rows: Ints, path: Path) -> Node:
        def record(action: Action, gains: Matrix | None = None) -> None:
            self.trace_.append(Step(action, path, rows, gains))

        record("enter")
        if len(set(y[rows])) == 1:
            record("pure")
            return Node(label=int(y[rows[0]]))

        gains = boolean_gains(X[rows], y[rows])
        record("weigh", gains)
        feature = self._chosen_by_hand(X[rows], path)
        if feature is None:
            if not (gains > 0).any() or len(path) == MAX_DEPTH:
                record("stuck", gains)
                return Node(label=int(np.bincount(y[rows]).argmax()))
            feature = best_feature(gains)
        record("choose", gains)

        no, yes = rows[~X[rows, feature]], rows[X[rows, feature]]
        record("split", gains)
        children = self._grow(X, y, no, (*path, 0)), self._grow(X, y, yes, (*path, 1))
        return Node(feature=feature, children=children)

    def _chosen_by_hand(self, X: Bits, path: Path) -> int | None:
        feature = (self.choices or {}).get(path)
        return feature if feature in np.flatnonzero(X.any(axis=0) & ~X.all(axis=0)) else None

    def predict(self, X: Any) -> NDArray[Any]:
        matrix = self._queries(X)
        labels = []
        for example in answers(self.questions_, matrix):
            node = self.tree_
            while node.children:
                node = node.children[int(example[node.feature])]
            labels.append(node.label)
        return self.classes_[labels]
