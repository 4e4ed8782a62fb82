"""Cross-validates learners that keep only some examples, counting what each one keeps."""

from dataclasses import dataclass

import numpy as np
from sklearn.base import clone

from mlviz.data.dataset import Dataset
from mlviz.data.label_noise import flip_labels
from mlviz.experiments.cross_validation import Score, assign_folds, fold_count
from mlviz.experiments.pool import gather
from mlviz.experiments.tables import class_codes, fit_and_test
from mlviz.learners.neighbors.exemplars import NearestExemplar


@dataclass(frozen=True)
class Tradeoff:
    score: Score
    # As shares of the training rows.
    stored: float
    used: float
    # How many it uses, on average.
    count: float
    # The share of the training labels that were flipped.
    flipped: float


def score_fold(
    data: Dataset, learner: NearestExemplar, flipped: float, order: int, seed: int, fold: int
) -> tuple[int, ...]:
    """Right answers, test rows, exemplars stored, exemplars used, and training labels flipped."""
    y = class_codes(data)
    held_out = assign_folds(y, seed, 0) == fold
    rng = np.random.default_rng([seed, 2, fold])
    train, test = rng.permutation(np.flatnonzero(~held_out)), np.flatnonzero(held_out)
    labels = y.copy()
    labels[train] = flip_labels(y[train], flipped, y.max() + 1, rng)
    if order:
        train = np.random.default_rng([seed, 3, order]).permutation(train)
    model = clone(learner)
    right, _ = fit_and_test(model, data.X, labels, train, test)
    # A single class is answered without a fit, but what would be kept still counts.
    if not hasattr(model, "space_"):
        model.fit(data.X.iloc[train], labels[train])
    used = len(model.exemplar_classes_)
    stored = len(model.kept_) if hasattr(model, "kept_") else used
    return right, len(test), stored, used, int((labels != y).sum())


def tradeoffs(
    data: Dataset, learners: dict[str, NearestExemplar], flipped: float, order: int, seed: int
) -> dict[str, Tradeoff]:
    """Every learner reads the same training rows, in the same order, with the same labels."""
    folds = fold_count(data)
    jobs = [
        (data, learner, flipped, order, seed, fold)
        for learner in learners.values()
        for fold in range(folds)
    ]
    counts = np.reshape(gather(score_fold, jobs), (len(learners), folds, 5)).transpose(0, 2, 1)
    read = len(data.y) * (folds - 1)
    return {
        id: Tradeoff(
            Score(right[None], tested[None]),
            float(stored.sum() / read),
            float(used.sum() / read),
            float(used.mean()),
            float(flips.sum() / read),
        )
        for id, (right, tested, stored, used, flips) in zip(learners, counts, strict=True)
    }
