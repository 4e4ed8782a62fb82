"""Two ways to let a test set help build the classifier, on data with nothing in it to learn.

The classes take turns, and every feature is drawn without a look at them. So no classifier can
expect to be right more than half the time.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist
from sklearn.naive_bayes import BernoulliNB

from mlviz.data.patterns import Classes, Floats
from mlviz.experiments.tables import Rows
from mlviz.learners.information import boolean_gains

Flips = NDArray[np.bool_]

CHANCE = 0.5
SEALED_EXAMPLES = 1000

# Tuning: k-NN under every k and every weighting of the features. Odd k cannot tie.
KS = tuple(range(1, 20, 2))
WEIGHTINGS = 20
TRIES = len(KS) * WEIGHTINGS
TUNING_FEATURES, TUNING_TRAIN = 30, 60

# Selecting: the size of the training set, and of the test set.
SELECTING_EXAMPLES = 20


def alternating_classes(count: int) -> Classes:
    return np.arange(count) % 2


@dataclass(frozen=True)
class Tuning:
    """Accuracies are flat, weighting by weighting: try number t uses KS[t % len(KS)]."""

    train: Floats
    test: Floats
    sealed: Floats
    weightings: Floats
    test_accuracy: Floats
    sealed_accuracy: Floats
    # The order in which a tuner with no better idea makes its tries.
    order: Rows


@lru_cache(maxsize=16)
def tune_on_noise(test_examples: int, seed: int) -> Tuning:
    rng = np.random.default_rng([seed, 0])
    # Uneven weights, so that two weightings seldom agree on who is near.
    weightings = rng.dirichlet(np.full(TUNING_FEATURES, 0.2), WEIGHTINGS)
    order = rng.permutation(TRIES)
    train, sealed, test = (
        rng.random((count, TUNING_FEATURES))
        for count in (TUNING_TRAIN, SEALED_EXAMPLES, test_examples)
    )
    on_test, on_sealed = (
        np.concatenate([_accuracy_by_k(train * w, queries * w) for w in weightings])
        for queries in (test, sealed)
    )
    return Tuning(train, test, sealed, weightings, on_test, on_sealed, order)


def _accuracy_by_k(train: Floats, queries: Floats) -> Floats:
    """One sort of the neighbors serves every k."""
    ks = np.array(KS)
    nearest = cdist(queries, train, "sqeuclidean").argsort(axis=1)[:, : ks[-1]]
    votes = alternating_classes(len(train))[nearest].cumsum(axis=1)[:, ks - 1]
    return ((2 * votes > ks) == alternating_classes(len(queries))[:, None]).mean(axis=0)


@dataclass(frozen=True)
class ScoredSet:
    """A set of examples in the kept features, and which of them naive Bayes got wrong."""

    flips: Flips
    classes: Classes
    wrong: Flips

    @property
    def accuracy(self) -> float:
        return float((~self.wrong).mean())


@dataclass(frozen=True)
class Selection:
    kept: Rows
    # For each kept feature, the class that heads went with in the examples that chose it.
    heads_class: Classes
    train: ScoredSet
    test: ScoredSet
    sealed: ScoredSet


def coin_table(features: int, seed: int) -> Flips:
    """The training rows, then the test rows. More features leave the earlier ones as they were."""
    return (np.random.default_rng([seed, 1]).random((features, 2 * SELECTING_EXAMPLES)) < 0.5).T


def select_on_noise(features: int, keep: int, seen: int, seed: int) -> Selection:
    """Keeps the features that look best on the first `seen` rows, then trains and tests."""
    table = coin_table(features, seed)
    gains = boolean_gains(table[:seen], alternating_classes(seen))
    kept = np.argsort(-gains.round(12), kind="stable")[:keep]
    heads_class = (table[:seen, kept] == alternating_classes(seen)[:, None]).mean(axis=0) >= 0.5
    train, test = np.split(table[:, kept], 2)
    # Of the sealed examples' features, only the kept ones need ever be flipped.
    sealed = np.column_stack(
        [np.random.default_rng([seed, 2, j]).random(SEALED_EXAMPLES) < 0.5 for j in kept]
    )
    model = BernoulliNB().fit(train, alternating_classes(len(train)))

    def scored(flips: Flips) -> ScoredSet:
        classes = alternating_classes(len(flips))
        return ScoredSet(flips, classes, model.predict(flips) != classes)

    return Selection(kept, heads_class.astype(np.intp), *map(scored, (train, test, sealed)))
