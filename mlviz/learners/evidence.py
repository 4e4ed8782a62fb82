"""What stock learners base one prediction on, read out of their fitted state."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.learners.columns import Ints, Matrix


@dataclass(frozen=True)
class PairScore:
    """One class against a rival. Each support vector pulls for it (+) or against it (-)."""

    rival: Any
    score: float
    rows: Ints
    pulls: Matrix


def svm_pairs(model: SVC) -> Iterator[tuple[int, int, Matrix, float]]:
    """An SVM judges classes in pairs: (i, j, support vectors' weights, offset), positive for i."""
    if len(model.classes_) == 2:
        # With just two classes, scikit-learn stores the signs flipped.
        yield 0, 1, -model.dual_coef_[0], -model.intercept_[0]
        return
    owner = np.repeat(np.arange(len(model.classes_)), model.n_support_)
    for pair, (i, j) in enumerate(combinations(range(len(model.classes_)), 2)):
        weights = model.dual_coef_[j - 1] * (owner == i) + model.dual_coef_[i] * (owner == j)
        yield i, j, weights, model.intercept_[pair]


def svm_worst_pair(model: SVC, spot: Matrix, label: Any) -> PairScore:
    """The pair in which `label` does worst."""
    knobs = {"gamma": model._gamma, "degree": model.degree, "coef0": model.coef0}
    kernel = pairwise_kernels(
        [spot], model.support_vectors_, model.kernel, filter_params=True, **knobs
    )[0]
    pairs = []
    for i, j, weights, offset in svm_pairs(model):
        if label in (model.classes_[i], model.classes_[j]):
            sign, rival = (1, j) if label == model.classes_[i] else (-1, i)
            pulls, used = sign * weights * kernel, weights != 0
            score = pulls.sum() + sign * offset
            pairs.append(PairScore(model.classes_[rival], score, model.support_[used], pulls[used]))
    return min(pairs, key=lambda pair: pair.score)


def tree_path(model: DecisionTreeClassifier, spot: Matrix) -> list[tuple[int, float, bool]]:
    """The tests that a tree puts to a spot: (feature, threshold, at or below it)."""
    tree = model.tree_
    return [
        (
            int(tree.feature[node]),
            float(tree.threshold[node]),
            bool(child == tree.children_left[node]),
        )
        for node, child in pairwise(model.decision_path([spot]).indices)
    ]
