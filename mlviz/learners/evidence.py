"""What stock learners base one prediction on, read out of their fitted state."""

from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.learners.columns import Matrix


@dataclass(frozen=True)
class Duel:
    """One class against a rival. Each support vector pulls for it (+) or against it (-)."""

    rival: Any
    score: float
    rows: NDArray[np.intp]
    pulls: Matrix


def svm_duel(model: SVC, spot: Matrix, label: Any) -> Duel:
    """An SVM judges classes in pairs; this is the pair in which `label` does worst."""
    kernel = pairwise_kernels(
        [spot], model.support_vectors_, model.kernel, filter_params=True, gamma=model._gamma
    )[0]
    owner = np.repeat(np.arange(len(model.classes_)), model.n_support_)
    # A positive score favors a pair's first class, except that two classes are stored flipped.
    flip = -1 if len(model.classes_) == 2 else 1
    duels = []
    for pair, (i, j) in enumerate(combinations(range(len(model.classes_)), 2)):
        if label in (model.classes_[i], model.classes_[j]):
            sign, rival = (flip, j) if label == model.classes_[i] else (-flip, i)
            weights = model.dual_coef_[j - 1] * (owner == i) + model.dual_coef_[i] * (owner == j)
            pulls = sign * weights * kernel
            score = pulls.sum() + sign * model.intercept_[pair]
            used = weights != 0
            duels.append(Duel(model.classes_[rival], score, model.support_[used], pulls[used]))
    return min(duels, key=lambda duel: duel.score)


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
