"""A rule learner refitted on many fresh training sets, with a narrow search and with a wide one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Classes, Floats
from mlviz.experiments.bias_variance import commonest, decompose
from mlviz.experiments.pool import gather
from mlviz.learners.rules.rule_set import Condition, RuleSet
from mlviz.lessons.overfitting.compute.mislabeled import Mislabeled
from mlviz.lessons.overfitting.compute.tree_sizes import Flags

# Odd, so that the commonest answer is never tied.
RUNS = 25
RUNS_PER_JOB = 5


@dataclass(frozen=True)
class Fit:
    rules: Sequence[tuple[Condition, ...]]
    # How many rules the search scored.
    tried: int
    training_error: float
    predictions: Classes


@dataclass(frozen=True)
class Refits:
    """Measured at the test examples, against their noise-free labels."""

    fits: Sequence[Fit]
    error: float
    # At each point: whether the commonest answer is wrong, and the share of fits that differ.
    biased: Flags
    straying: Floats


def measured(fits: Sequence[Fit], truth: Classes) -> Refits:
    predictions = np.array([fit.predictions for fit in fits])
    usual, error = commonest(predictions), decompose(predictions, truth, "zero-one").error
    return Refits(fits, error, usual != truth, (predictions != usual).mean(axis=0))


def refit(source: Mislabeled, evaluation: str, widths: Sequence[int]) -> list[Refits]:
    """One for each beam width, all on the same training sets. A width of 1 is greedy search."""
    jobs = [
        (source, evaluation, widths, range(run, run + RUNS_PER_JOB))
        for run in range(0, RUNS, RUNS_PER_JOB)
    ]
    runs = [fits for batch in gather(fit_runs, jobs) for fits in batch]
    truth = source.truth.predict(source.test_set()[0])
    return [measured(fits, truth) for fits in zip(*runs, strict=True)]


def fit_runs(
    source: Mislabeled, evaluation: str, widths: Sequence[int], runs: range
) -> list[list[Fit]]:
    test_points, _ = source.test_set()

    def fit(width: int, points: Floats, classes: Classes) -> Fit:
        # A limit on rules would stop the two searches at different places, and pass for bias.
        model = RuleSet("beam", width, evaluation, max_rules=len(points)).fit(points, classes)
        error = float((model.predict(points) != classes).mean())
        return Fit(model.rules_, model.tried_, error, model.predict(test_points).astype(np.int8))

    return [[fit(w, *examples) for w in widths] for examples in map(source.training_set, runs)]
