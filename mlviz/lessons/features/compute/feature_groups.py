"""A class that depends on k Boolean features together, and what any group of them tells of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.experiments.feature_filter import feature_gain
from mlviz.experiments.tables import Rows

FEATURES = 12


def boolean_examples(concept: str, k: int, n: int, rng: np.random.Generator) -> tuple[Rows, Rows]:
    """Fair coin flips. The class is the "xor" or the "and" of the first k."""
    X = rng.integers(2, size=(n, FEATURES))
    ones = X[:, :k].sum(axis=1)
    return X, ones % 2 if concept == "xor" else (ones == k).astype(np.intp)


@dataclass(frozen=True)
class Group:
    """Features taken together as one, whose value is the pattern of their bits."""

    members: tuple[int, ...]
    gain: float
    # Patterns x classes.
    counts: Rows

    def predict(self, X: Rows) -> Rows:
        """The commoner class among the examples that had the same pattern."""
        return self.counts.argmax(axis=1)[_patterns(X, self.members)]


def together(X: Rows, y: Rows, members: Sequence[int]) -> Group:
    patterns = _patterns(X, members)
    counts = np.bincount(2 * patterns + y, minlength=2 ** (len(members) + 1)).reshape(-1, 2)
    return Group(tuple(members), feature_gain(patterns, y), counts)


def _patterns(X: Rows, members: Sequence[int]) -> Rows:
    return X[:, list(members)] @ 2 ** np.arange(len(members))[::-1]
