"""Evaluation functions for a rule that covers `p` of `P` positives and `n` of `N` negatives.

Each rises with `p` and falls with `n`. So no refinement of a rule can score more than it would
by keeping all its positives and shedding all its negatives: that is the searches' bound.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from mlviz.learners.information import total_entropy

# (p, n, P, N) -> score, higher being better. p and n may be arrays.
RuleScore = Callable[[Any, Any, int, int], Any]


def accuracy(p: Any, n: Any, P: int, N: int) -> Any:
    return (p + N - n) / (P + N)


def precision_and_recall(p: Any, n: Any, P: int, N: int) -> Any:
    """F1: the harmonic mean of precision, p / (p + n), and recall, p / P."""
    return 2 * p / np.maximum(p + n + P, 1)


def laplace_precision(p: Any, n: Any, P: int, N: int) -> Any:
    """Precision with one made-up example of each class, so that a larger pure rule wins."""
    return (p + 1) / (p + n + 2)


def information_gain(p: Any, n: Any, P: int, N: int) -> Any:
    """In bits; negated if the rule picks out the negatives, for it would predict the opposite."""
    gain = (total_entropy(P, N) - total_entropy(p, n) - total_entropy(P - p, N - n)) / (P + N)
    return gain * np.sign(p * N - n * P)


RULE_SCORES: dict[str, RuleScore] = {
    "accuracy": accuracy,
    "precision-recall": precision_and_recall,
    "information-gain": information_gain,
    "laplace": laplace_precision,
}
