"""Three ways to choose features, each judged on test examples that had no part in the choice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from mlviz.data.dataset import Dataset, split
from mlviz.errors import InputError
from mlviz.experiments.feature_filter import Ranking, rank
from mlviz.experiments.pool import gather
from mlviz.experiments.subset_search import Subset, Trace, backward, forward
from mlviz.experiments.tables import Rows, class_codes, fit_and_test
from mlviz.learners.registry import learner_for

SEARCHES = {"forward": forward, "backward": backward}
# One fit of these can take a second.
SLOW_LEARNERS = ("forest", "c45-tree", "rules", "neural-net")
FITS_A_JOB = 8

# Does jobs as `pool.gather` does.
Runner = Callable[[Callable[..., Any], Sequence[tuple[Any, ...]]], list[Any]]


@dataclass(frozen=True)
class Selection:
    ranking: Ranking
    traces: Mapping[str, Trace]
    # By method: "none", "all", "filter", "forward" and "backward".
    kept: Mapping[str, Subset]
    test_accuracy: Mapping[str, float]
    # The numbers of training, tuning and test examples.
    sizes: tuple[int, int, int]
    # The learner ran out of steps in one of the final fits.
    unsettled: bool


def at_once(function: Callable[..., Any], jobs: Sequence[tuple[Any, ...]]) -> list[Any]:
    """For work too small to be worth sending to the pool."""
    return [function(*job) for job in jobs]


def split_in_three(y: Rows, seed: int) -> tuple[Rows, Rows, Rows]:
    """Half of the rows for training, a quarter for tuning and a quarter for the test."""
    seen, test = split(y, seed, 1 / 4)
    train, tuning = split(y[seen], seed, 1 / 3)
    if not len(tuning) or not len(test):
        raise InputError(
            "This table has too few rows to set some aside for tuning and some for testing. "
            "Add rows, so that each class has several."
        )
    return seen[train], seen[tuning], test


def try_subsets(
    data: Dataset, learner: str, train: Rows, held_out: Rows, subsets: Sequence[Subset]
) -> list[tuple[float, bool]]:
    """A fresh learner's accuracy with each subset, and whether it ran out of steps."""
    y, outcomes = class_codes(data), []
    for subset in subsets:
        # With no features, all that a learner can do is name the commonest class.
        X = data.X.iloc[:, list(subset or [0])]
        trees = {name: tree for name, tree in data.hierarchies.items() if name in X}
        model = learner_for(replace(data, hierarchies=trees), learner if subset else "majority")
        right, unsettled = fit_and_test(model, X, y, train, held_out)
        outcomes.append((right / len(held_out), unsettled))
    return outcomes


def select(
    data: Dataset, learner: str, keep: int, budget: int, seed: int, runner: Runner = gather
) -> Selection:
    """The filter keeps `keep` features, and each search may spend `budget` fits."""
    y = class_codes(data)
    train, tuning, test = split_in_three(y, seed)
    seen = np.concatenate([train, tuning])
    size = 1 if learner in SLOW_LEARNERS else FITS_A_JOB

    def outcomes(fitted: Rows, held_out: Rows, subsets: Sequence[Subset]) -> list[Any]:
        jobs = [(subsets[i : i + size],) for i in range(0, len(subsets), size)]
        done = runner(partial(try_subsets, data, learner, fitted, held_out), jobs)
        return [outcome for job in done for outcome in job]

    def score(subsets: Sequence[Subset]) -> list[float]:
        return [accuracy for accuracy, _ in outcomes(train, tuning, subsets)]

    features = data.X.shape[1]
    [ranking] = runner(rank, [(data.X.iloc[seen], y[seen], keep)])
    traces = {name: search(features, score, budget) for name, search in SEARCHES.items()}
    kept = {"none": (), "all": tuple(range(features)), "filter": ranking.kept}
    kept |= {name: trace.end.subset for name, trace in traces.items()}

    # Every choice is now made. Only here are the test rows used.
    accuracies, unsettled = zip(*outcomes(seen, test, list(kept.values())), strict=True)
    return Selection(
        ranking,
        traces,
        kept,
        dict(zip(kept, accuracies, strict=True)),
        (len(train), len(tuning), len(test)),
        any(unsettled),
    )
