"""Naive Bayes against C4.5rules on concepts that really are rule sets (Domingos's Figure 2).

`python -m mlviz.lessons.learning_curves.compute.figure2` regenerates the stored runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlviz.learners.c45.rules import C45Rules, Rule
from mlviz.learners.c45.table import Condition
from mlviz.learners.columns import Column
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.lessons.learning_curves.compute.rule_concepts import (
    RULE_COUNT,
    RULE_LENGTH,
    Bits,
    RuleConcept,
    draw_concept,
    draw_sample,
)

SIZES = (10, 30, 100, 300, 1000, 3000, 10000)
TEST_SIZE = 4000

STORED_PATH = Path(__file__).with_suffix(".csv")
STORED_SEED = 0
STORED_RUNS = 100

# Every draw has a random stream of its own, so that none depends on which others are made.
CONCEPT, TEST, TRAINING, SWAPS = range(4)


@dataclass(frozen=True)
class Run:
    """One concept's learning curves: each learner's test accuracy, as a fraction, at each size."""

    sizes: tuple[int, ...]
    naive_bayes: tuple[float, ...]
    c45_rules: tuple[float, ...]
    # Whether the concept was shown to have no flat frontier, as every stored one is.
    bent: bool = True


@dataclass(frozen=True)
class RuleComparison:
    """A run's concept and its rules, beside the rules learned from a sample of it."""

    concept: RuleConcept
    true_rules: tuple[Rule, ...]
    learned_rules: tuple[Rule, ...]
    default: int


def run(
    seed: int,
    index: int,
    rule_count: int = RULE_COUNT,
    rule_length: float = RULE_LENGTH,
    noise: float = 0.0,
    sizes: Sequence[int] = SIZES,
) -> Run:
    """Draws a concept and a test set, then trains both learners on a fresh sample of each size."""
    concept = draw_concept(stream(seed, index, CONCEPT), rule_count, rule_length)
    X_test, y_test = draw_sample(concept, TEST_SIZE, stream(seed, index, TEST))
    naive_bayes, c45_rules = [], []
    for size in sizes:
        X, y = draw_sample(concept, size, stream(seed, index, TRAINING, size), noise)
        naive_bayes.append(float(NaiveBayes().fit(X, y).score(X_test, y_test)))
        c45_rules.append(float(C45Rules().fit(digits(X), y).score(digits(X_test), y_test)))
    bent = concept.is_bent(X_test, y_test, stream(seed, index, SWAPS))
    return Run(tuple(sizes), tuple(naive_bayes), tuple(c45_rules), bent)


def compare_rules(
    seed: int,
    index: int,
    rule_count: int = RULE_COUNT,
    rule_length: float = RULE_LENGTH,
    noise: float = 0.0,
    size: int = SIZES[-1],
) -> RuleComparison:
    """The concept that `run` draws from the same arguments, and the rules it learns at one size."""
    concept = draw_concept(stream(seed, index, CONCEPT), rule_count, rule_length)
    X, y = draw_sample(concept, size, stream(seed, index, TRAINING, size), noise)
    model = C45Rules().fit(digits(X), y)
    true_rules = tuple(as_rule(demands) for demands in concept.rules)
    return RuleComparison(concept, true_rules, tuple(model.rules_), model.default_)


def as_rule(demands: dict[int, int]) -> Rule:
    """A concept's rule in the learner's terms, so that the two can be compared and worded alike."""
    conditions = (Condition.on(j, Column(j, "nominal", (0, 1)), "=", v) for j, v in demands.items())
    return Rule(tuple(conditions), 1)


def stream(seed: int, *key: int) -> np.random.SeedSequence:
    return np.random.SeedSequence(seed, spawn_key=key)


def digits(X: Bits) -> NDArray[np.uint8]:
    """Rules learned from these say `x7 = 1`, which is shorter than `x7 = True`."""
    return X.view(np.uint8)


def stored_runs() -> list[Run]:
    """`run(STORED_SEED, index)` for each index below STORED_RUNS, computed ahead of time."""
    table = pd.read_csv(STORED_PATH)
    return [
        Run(tuple(rows["size"]), tuple(rows["naive_bayes"]), tuple(rows["c45_rules"]))
        for _, rows in table.groupby("run")
    ]


def regenerate() -> None:
    rows: list[tuple[int, int, float, float]] = []
    for index in range(STORED_RUNS):
        result = run(STORED_SEED, index)
        points = zip(result.sizes, result.naive_bayes, result.c45_rules, strict=True)
        rows += [(index, *point) for point in points]
    table = pd.DataFrame(rows, columns=["run", "size", "naive_bayes", "c45_rules"])
    table.to_csv(STORED_PATH, index=False, lineterminator="\n")
    print(f"Wrote {STORED_RUNS} runs to {STORED_PATH}")


if __name__ == "__main__":
    regenerate()
