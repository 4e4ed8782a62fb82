"""Learning curves: test accuracy against the number of training examples, over repeated runs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import stdtrit

from mlviz.data.dataset import Dataset, split
from mlviz.data.patterns import PATTERNS, Floats, sample
from mlviz.errors import InputError
from mlviz.experiments.pool import gather
from mlviz.experiments.tables import class_codes, fit_and_test
from mlviz.learners.registry import BOLDER_STEP, learner_for, make_learner

LADDER = (2, 5, 10, 20, 50, 100, 200, 500, 1000)
GENERATED_TRAINING = GENERATED_TEST = 1000
GENERATED_NOISE = 0.2
# How often a paired t test may see a lead where there is none.
LEVEL = 0.05
PARAMETERS: dict[str, dict[str, Any]] = {"neural-net": BOLDER_STEP}


@dataclass(frozen=True)
class Curves:
    """`accuracy[learner id]` is runs x sizes. In a run, all the learners get the same examples."""

    sizes: tuple[int, ...]
    accuracy: dict[str, Floats]
    # The learners that ran out of steps in some fit.
    unsettled: tuple[str, ...] = ()

    @property
    def runs(self) -> int:
        return len(next(iter(self.accuracy.values())))

    def mean(self, id: str) -> Floats:
        return self.accuracy[id].mean(axis=0)

    def margin(self, id: str) -> Floats:
        return two_errors(self.accuracy[id])

    def leads(self, id: str) -> NDArray[np.bool_]:
        """At each size, whether a learner beats each other one by a paired t test.

        Runs differ far more than learners do, so the errors are those of the gaps within a run.
        """
        gaps = (self.accuracy[id] - rival for other, rival in self.accuracy.items() if other != id)
        clear = np.full(len(self.sizes), self.runs > 1)
        needed = stdtrit(max(self.runs - 1, 1), 1 - LEVEL / 2)
        for gap in gaps:
            clear &= gap.mean(axis=0) > needed * two_errors(gap) / 2 + 1e-12
        return clear

    def crossover(self, early: str, late: str) -> float | None:
        """Where `late` passes `early` for good, as straight lines on a log axis place it.

        None if it is never behind, or does not clearly lead at the end.
        """
        # Equal means may differ by rounding.
        gap = (self.mean(early) - self.mean(late)).round(12)
        if not (gap > 0).any() or not self.leads(late)[-1]:
            return None
        i = np.flatnonzero(gap > 0)[-1]
        share = gap[i] / (gap[i] - gap[i + 1])
        return float(self.sizes[i] * (self.sizes[i + 1] / self.sizes[i]) ** share)


def two_errors(values: Floats) -> Floats:
    """Two standard errors of each column's mean. A single run gets no bars."""
    if len(values) < 2:
        return np.zeros(values.shape[1])
    return 2 * values.std(axis=0, ddof=1) / math.sqrt(len(values))


@dataclass(frozen=True)
class Trial:
    """One run's rows. The training set of a size is that many from the front of `train`."""

    X: pd.DataFrame | Floats
    y: NDArray[np.intp]
    train: NDArray[np.intp]
    test: NDArray[np.intp]
    # The table that the rows are from. Generated rows have none, and are not scaled.
    data: Dataset | None = None


def generated_trials(pattern_id: str, runs: int, seed: int) -> list[Trial]:
    """Fresh examples of two classes for every run."""
    pattern = PATTERNS[pattern_id][1](2, GENERATED_NOISE)
    count = GENERATED_TRAINING + GENERATED_TEST
    trials = []
    for run in range(runs):
        rng = np.random.default_rng([seed, run])
        X, y = sample(pattern, count, rng)
        train, test = np.split(rng.permutation(count), [GENERATED_TRAINING])
        trials.append(Trial(X, y, train, test))
    return trials


def table_trials(data: Dataset, runs: int, seed: int) -> list[Trial]:
    """Another split of the same rows for every run."""
    y = class_codes(data)
    trials = []
    for run in range(runs):
        rng = np.random.default_rng([seed, run])
        train, test = split(y, int(rng.integers(2**32)))
        if not len(test):
            raise InputError(
                "This table has too few rows to hold any out for testing. "
                "Use one with at least 4, and more rows than classes."
            )
        # `train` leads with one row of each class, which would favor rare classes in small sets.
        trials.append(Trial(data.X, y, rng.permutation(train), test, data))
    return trials


def sizes_up_to(most: int) -> tuple[int, ...]:
    """Round sizes, then all the rows there are. One too near that last would only crowd it."""
    # Fewer than ten examples show little but luck, so only a tiny table starts lower.
    least = 10 if most >= 50 else 2
    return (*(size for size in LADDER if least <= size < most / 1.4), most)


def score(id: str, trial: Trial, size: int) -> tuple[float, bool]:
    """A learner's test accuracy after `size` examples, and whether it ran out of steps."""
    params = PARAMETERS.get(id, {})
    if trial.data is None:
        model = make_learner(id, scale=False, **params)
    else:
        model = learner_for(trial.data, id, **params)
    right, unsettled = fit_and_test(model, trial.X, trial.y, trial.train[:size], trial.test)
    return right / len(trial.test), unsettled


def measure(
    learners: Sequence[str], trials: Sequence[Trial], partial: Callable[[Curves], Any]
) -> Curves:
    """Every learner at every size in every trial. `partial` gets the whole runs done so far."""
    sizes = sizes_up_to(len(trials[0].train))
    per_run = len(learners) * len(sizes)

    def curves(scores: list[tuple[float, bool]]) -> Curves:
        whole = scores[: len(scores) - len(scores) % per_run]
        table = np.reshape(whole, (-1, len(learners), len(sizes), 2))
        return Curves(
            sizes,
            {id: table[:, i, :, 0] for i, id in enumerate(learners)},
            tuple(id for i, id in enumerate(learners) if table[:, i, :, 1].any()),
        )

    jobs = [(id, trial, size) for trial in trials for id in learners for size in sizes]
    return curves(gather(score, jobs, lambda scores: partial(curves(scores))))
