"""A rule learner refitted on many training sets, with a narrow search and with a wide one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.experiments.bias_variance import commonest, decompose
from mlviz.learners.columns import Bits
from mlviz.learners.rules.rule_set import Condition, RuleSet
from mlviz.lessons.overfitting.compute.mislabeled import Sample


@dataclass(frozen=True)
class Fit:
    rules: Sequence[tuple[Condition, ...]]
    # How many rules the search scored.
    tried: int
    training_error: float
    predictions: Bits


@dataclass(frozen=True)
class Refits:
    """Measured at the test examples."""

    fits: Sequence[Fit]
    error: float
    # At each point: whether the commonest answer is wrong, and the share of fits that differ.
    biased: Bits
    disagreement: Floats


def measured(fits: Sequence[Fit], truth: Bits) -> Refits:
    predictions = np.array([fit.predictions for fit in fits])
    usual, error = commonest(predictions), decompose(predictions, truth, "zero-one").error
    return Refits(fits, error, usual != truth, (predictions != usual).mean(axis=0))


def refit(sample: Sample, target: int, points: Floats, evaluation: str, width: int) -> Fit:
    """Rules for the `target` class, and their answers at `points`."""
    examples, wanted = sample[0], sample[1] == target
    # A limit on rules would stop the two searches at different places, and pass for bias.
    model = RuleSet("beam", width, evaluation, max_rules=len(examples)).fit(examples, wanted)
    error = float((model.predict(examples) != wanted).mean())
    return Fit(model.rules_, model.tried_, error, model.predict(points))
