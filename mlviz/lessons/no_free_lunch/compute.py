"""Scores learners on every Boolean function of a few features.

Function number f gives example i of the truth table the class that is bit i of f.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlviz.caching import kept
from mlviz.data.truth_tables import Bits, every_example
from mlviz.errors import InputError
from mlviz.experiments import pool
from mlviz.learners.columns import Ints
from mlviz.learners.registry import LEARNER_NAMES, make_learner

MOST_FEATURES = 4
# Each one doubles the number of fits.
MOST_EXAMPLES, QUICK_EXAMPLES = 7, 5
FITTED = ("1-nn", "naive-bayes", "tree", "majority")
NAMES = {**{id: LEARNER_NAMES[id] for id in FITTED}, "contrarian": "Contrarian"}


def check_enumerable(features: int) -> None:
    if features > MOST_FEATURES:
        raise InputError(
            f"{features} features have 2 to the power {2**features:,} functions, too many to "
            f"list. Use at most {MOST_FEATURES} features."
        )


@lru_cache(maxsize=MOST_FEATURES + 1)
def every_function(features: int) -> Bits:
    """Functions by examples."""
    check_enumerable(features)
    return every_example(2**features)[:, ::-1]


def _numbered(functions: Bits) -> Ints:
    return functions @ (1 << np.arange(functions.shape[1]))


def _halves(features: int) -> list[tuple[Bits, Bits]]:
    """For each feature, every function where that feature is 0, and where it is 1."""
    functions = every_function(features)
    return [(functions[:, ~on], functions[:, on]) for on in every_example(features).T]


def neighbor_pairs(features: int) -> int:
    """How many pairs of examples differ in just one feature."""
    return features << (features - 1)


@lru_cache(maxsize=MOST_FEATURES)
def unlike_pairs(features: int) -> Ints:
    """For each function, the pairs of neighbors whose classes differ."""
    return np.sum([(off != on).sum(axis=1) for off, on in _halves(features)], axis=0)


def like_pairs(features: int) -> Ints:
    return neighbor_pairs(features) - unlike_pairs(features)


@lru_cache(maxsize=MOST_FEATURES + 1)
def fewest_leaves(features: int) -> Ints:
    """For each function, the size of the smallest decision tree that computes it."""
    if features == 0:
        return np.ones(2, dtype=np.intp)
    below = fewest_leaves(features - 1)
    sizes = [below[_numbered(off)] + below[_numbered(on)] for off, on in _halves(features)]
    return np.where(unlike_pairs(features) == 0, 1, np.min(sizes, axis=0))


# An assumption keeps the functions that cost least.
COSTS: dict[str, Callable[[int], Ints]] = {
    "smooth": unlike_pairs,
    "simple": fewest_leaves,
    "rough": like_pairs,
}


@dataclass(frozen=True)
class Enumeration:
    # Rows of the truth table.
    seen: Ints
    unseen: Ints
    # For each learner: labelings of the seen examples by its guesses for the unseen ones.
    guesses: Mapping[str, Bits]
    # For each learner and function: how many of those guesses are right.
    right: Mapping[str, Ints]

    def mean_accuracy(self) -> dict[str, float]:
        return {id: right.mean().item() / len(self.unseen) for id, right in self.right.items()}

    def guess(self, learner: str, labels: Bits) -> Bits:
        return self.guesses[learner][_numbered(labels[None])[0]]


def guesses_of(learner: str, X: Bits, queries: Bits) -> Bits:
    """Functions that agree on the training set look the same to a learner, so they share a fit."""
    labelings = every_example(len(X))[:, ::-1]
    # Plain numbers are read much faster, but naive Bayes would fit bell curves to them.
    kind = bool if learner == "naive-bayes" else float
    model = make_learner(learner)
    return np.array([model.fit(X.astype(kind), y).predict(queries.astype(kind)) for y in labelings])


@kept(16)
def enumerated(features: int, n: int, seed: int) -> Enumeration:
    """Trains on the same `n` random examples under every function, and tests on all the rest."""
    functions, X = every_function(features), every_example(features)
    seen, unseen = map(np.sort, np.split(np.random.default_rng(seed).permutation(len(X)), [n]))
    jobs = [(learner, X[seen], X[unseen]) for learner in FITTED]
    found = (pool.at_once if n <= QUICK_EXAMPLES else pool.gather)(guesses_of, jobs)
    guesses = dict(zip(FITTED, found, strict=True))
    guesses["contrarian"] = ~guesses["1-nn"]
    labeling, truth = _numbered(functions[:, seen]), functions[:, unseen]
    right = {id: (own[labeling] == truth).sum(axis=1, dtype=np.int8) for id, own in guesses.items()}
    return Enumeration(seen, unseen, guesses, right)
