"""Repeated stratified cross-validation, with intervals that allow for folds sharing rows."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiments.pool import gather
from mlviz.experiments.tables import Coded, Rows, confusion, fit_and_answer
from mlviz.learners.registry import learner_for
from mlviz.learners.wilson import wilson_interval
from mlviz.settings import quoted

FOLDS = 10
MIN_ROWS = 4
# Any learner that is not listed comes after these.
QUICK_FIRST = ["majority", "naive-bayes", "tree", "1-nn", "5-nn", "knn", "perceptron", "logistic"]
QUICK_FIRST += ["linear-svm", "tan", "svm", "c45-tree", "stacking", "bagging", "boosting", "forest"]
QUICK_FIRST += ["rules"]


@dataclass(frozen=True)
class Score:
    """A learner's right answers, as repeats x folds, and the rows that each fold tests."""

    right: NDArray[np.intp]
    tested: NDArray[np.intp]
    # It ran out of steps in some fit.
    unsettled: bool = False
    # Over all folds and repeats, by true class and then by answer, the classes in order of name.
    confusion: Rows | None = None

    @property
    def accuracy(self) -> float:
        return float(self.right.sum() / self.tested.sum())

    @property
    def interval(self) -> tuple[float, float]:
        """95%: Nadeau and Bengio's corrected t interval, widened to hold Wilson's.

        Folds share training rows, so they are not independent and repeats narrow it only a little.
        It would still shrink to nothing when all the folds agree, however few the rows; Wilson's
        interval for a share of that many rows does not.
        """
        shares, folds = self.right / self.tested, self.right.shape[1]
        error = math.sqrt((1 / shares.size + 1 / (folds - 1)) * shares.var(ddof=1))
        margin = stdtrit(shares.size - 1, 0.975) * error
        rows = self.tested[0].sum()
        low, high = wilson_interval(self.accuracy * rows, rows, z=ndtri(0.975))
        low, high = min(low, self.accuracy - margin), max(high, self.accuracy + margin)
        return float(max(low, 0)), float(min(high, 1))


# By data set, then by learner.
Scores = dict[str, dict[str, Score]]


def assign_folds(y: Rows, seed: int, repeat: int) -> Rows:
    """Each row's fold. The rows are shuffled, then dealt like cards, one class after another.

    Folds differ by at most one row, in all and in each class, however rare the class.
    """
    shuffled = np.random.default_rng([seed, repeat]).permutation(len(y))
    folds = np.empty(len(y), dtype=np.intp)
    folds[shuffled[np.argsort(y[shuffled], kind="stable")]] = np.arange(len(y)) % FOLDS
    return folds


def fold_count(data: Dataset) -> int:
    if len(data.y) < MIN_ROWS:
        raise InputError(
            f"This table has too few rows to test a learner on. Use one with at least {MIN_ROWS}."
        )
    return min(FOLDS, len(data.y))


def rare_class_note(data: Dataset, table_rows: int = 0) -> str:
    """Names the classes that have too few rows to be in every fold, rarest first.

    `data` may be a sample of a table that has `table_rows`.
    """
    counts, folds = data.y.astype(str).value_counts().sort_index(), fold_count(data)
    rare = counts[counts < folds].sort_values(kind="stable")
    if rare.empty:
        return ""
    named = ", ".join(f"{quoted(name)} ({count})" for name, count in rare.head(3).items())
    more = f" and {len(rare) - 3} more" if len(rare) > 3 else ""
    lone = ", but a class of one row is always missed" if rare.iloc[0] == 1 else ""
    which = "One class has" if len(rare) == 1 else "Some classes have"
    if len(data.y) < table_rows:
        which = f"In the sample, {which.lower()}"
    return (
        f"{which} fewer rows than the {folds} folds: {named}{more}. "
        f"Every row is still tested once in each repeat{lone}."
    )


class FoldScore(NamedTuple):
    right: int
    tested: int
    unsettled: bool
    confusion: Rows


def fold_rows(y: Rows, seed: int, repeat: int, fold: int) -> tuple[Rows, Rows]:
    """Those to train on, and those to test."""
    held_out = assign_folds(y, seed, repeat) == fold
    return np.flatnonzero(~held_out), np.flatnonzero(held_out)


def score_fold(data: Coded, id: str, seed: int, repeat: int, fold: int) -> FoldScore:
    """Of a fresh learner."""
    train, test = fold_rows(data.y, seed, repeat, fold)
    answers, unsettled = fit_and_answer(learner_for(data, id), data.X, data.y, train, test)
    counts = confusion(data.y[test], answers, data.y.max() + 1)
    return FoldScore(int(counts.trace()), len(test), unsettled, counts)


def cross_validate(
    sets: Mapping[str, Dataset],
    learners: Sequence[str],
    repeats: int,
    seed: int,
    partial: Callable[[Scores], Any] | None = None,
) -> Scores:
    """Every learner on the same folds of every set. `partial` gets the whole repeats so far."""
    quick_first = sorted(learners, key=lambda id: (*QUICK_FIRST, id).index(id))
    rounds = [(name, id, r) for r in range(repeats) for id in quick_first for name in sets]

    def scores(values: list[FoldScore]) -> Scores:
        done: dict[tuple[str, str], list[Any]] = {}
        start = 0
        for name, id, _ in rounds:
            end = start + fold_count(sets[name])
            if end <= len(values):
                done.setdefault((name, id), []).append(values[start:end])
            start = end
        return {
            name: {id: _score(done[name, id]) for id in learners if (name, id) in done}
            for name in sets
        }

    coded = {name: Coded.of(data) for name, data in sets.items()}
    jobs = [
        (coded[name], id, seed, repeat, fold)
        for name, id, repeat in rounds
        for fold in range(fold_count(sets[name]))
    ]
    so_far = (lambda values: partial(scores(values))) if partial else None
    return scores(gather(score_fold, jobs, so_far))


def _score(repeats: list[list[FoldScore]]) -> Score:
    counts = np.array([[fold[:3] for fold in folds] for folds in repeats], dtype=np.intp)
    right, tested, unsettled = np.moveaxis(counts, -1, 0)
    mixed_up = np.sum([fold.confusion for folds in repeats for fold in folds], axis=0)
    return Score(right, tested, bool(unsettled.any()), mixed_up)
