"""How many examples real learners need, on fair random bits. Every error here is exact."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.experiments.pool import at_once, gather
from mlviz.learners.columns import Bits
from mlviz.learners.registry import bare_learner, unchecked

RUNS = 3
CONDITIONS = 3
MOST_FEATURES, MOST_TABLE_FEATURES = 200, 16
MOST_EXAMPLES, MOST_TABLE_EXAMPLES = 2**14, 2**20
LIGHT_WORK = 800


@dataclass(frozen=True)
class Leaves:
    """A tree as its leaves. `paths` is leaves x features: 1 if on, -1 if off, 0 if not tested."""

    paths: Floats
    classes: Bits

    def label(self, bits: Bits) -> Bits:
        tested = self.paths.any(axis=0)
        matches = (2.0 * bits[:, tested] - 1) @ self.paths[:, tested].T
        return self.classes[(matches == np.abs(self.paths).sum(axis=1)).argmax(axis=1)]

    def disagreement(self, other: "Leaves") -> float:
        """The share of all possible examples that the two trees label differently."""
        mine, theirs = np.abs(self.paths), np.abs(other.paths)
        shared = mine @ theirs.T
        overlap = shared == self.paths @ other.paths.T
        tests = mine.sum(axis=1)[:, None] + theirs.sum(axis=1) - shared
        return float((0.5**tests)[overlap & (self.classes[:, None] != other.classes)].sum())


def hidden_tree(features: int, depth: int, leaves: int, rng: np.random.Generator) -> Leaves:
    """One branch goes as deep as it may; then the largest leaves split. Half the leaves say yes."""
    depth, paths = min(depth, features), [np.zeros(features)]
    while len(paths) < min(leaves, 2**depth):
        place = -1 if len(paths) <= depth else np.count_nonzero(paths, axis=1).argmin()
        path = paths.pop(place)
        test = np.arange(features) == rng.choice(np.flatnonzero(path == 0))
        paths += [path - test, path + test]
    return Leaves(np.array(paths), rng.permutation(len(paths)) % 2 == 1)


def leaves_of(model: Any) -> Leaves:
    """Of a fitted scikit-learn tree, whose nodes are numbered after their parents."""
    tree = model.tree_
    paths, inner = np.zeros((tree.node_count, tree.n_features)), tree.children_left >= 0
    for node in np.flatnonzero(inner):
        children = [tree.children_left[node], tree.children_right[node]]
        paths[children] = paths[node]
        paths[children, tree.feature[node]] = -1, 1
    return Leaves(paths[~inner], model.classes_[tree.value[~inner, 0].argmax(axis=1)])


@dataclass(frozen=True)
class Trials:
    """Each run's true error after 1, 2, 4, ... examples. Each hides a concept of its own."""

    errors: list[list[float]]
    epsilon: float

    @property
    def most_tried(self) -> int:
        return 2 ** (max(map(len, self.errors)) - 1)

    @property
    def needed(self) -> int | None:
        """What the slowest run needed to come within epsilon; None if it ran out of budget."""
        return self.most_tried if all(run[-1] <= self.epsilon for run in self.errors) else None


def _doubling(error_at: Callable[[int], float], epsilon: float, budget: int) -> list[float]:
    errors = [error_at(1)]
    while errors[-1] > epsilon and 2 ** len(errors) <= budget:
        errors.append(error_at(2 ** len(errors)))
    return errors


def conjunction_error(bits: Bits, conditions: int) -> float:
    """The learner keeps every condition that all the positive examples meet.

    The concept is that the first few bits are on. The learner's conjunction lies inside it.
    """
    positive = bits[bits[:, :conditions].all(axis=1)]
    if not len(positive):
        return 0.5**conditions
    return 0.5**conditions - 0.5 ** int((positive == positive[0]).all(axis=0).sum())


def _conjunction_run(features: int, epsilon: float, rng: np.random.Generator) -> list[float]:
    bits = rng.integers(2, size=(MOST_EXAMPLES, features), dtype=bool)
    conditions = min(CONDITIONS, features)
    return _doubling(lambda n: conjunction_error(bits[:n], conditions), epsilon, MOST_EXAMPLES)


def _tree_run(
    features: int, depth: int, leaves: int, epsilon: float, rng: np.random.Generator
) -> list[float]:
    truth, model = hidden_tree(features, depth, leaves, rng), bare_learner("tree")
    bits = rng.integers(2, size=(MOST_EXAMPLES, features), dtype=bool)

    def error_at(n: int) -> float:
        return truth.disagreement(leaves_of(model.fit(bits[:n], truth.label(bits[:n]))))

    with unchecked():
        return _doubling(error_at, epsilon, MOST_EXAMPLES)


def _function_run(features: int, epsilon: float, rng: np.random.Generator) -> list[float]:
    """A coin labels each possible example. The table says no to those that it has not seen."""
    truth = rng.integers(2, size=2**features, dtype=bool)
    table = np.zeros_like(truth)

    def error_at(n: int) -> float:
        new = rng.integers(2**features, size=n - n // 2)
        table[new] = truth[new]
        return float((table != truth).mean())

    return _doubling(error_at, epsilon, MOST_TABLE_EXAMPLES)


def _generators(seed: int) -> list[np.random.Generator]:
    return np.random.default_rng(seed).spawn(RUNS)


# Each of these three is None where the features are too many to run.
def conjunction_trials(features: int, epsilon: float, seed: int) -> Trials | None:
    if features > MOST_FEATURES:
        return None
    return Trials([_conjunction_run(features, epsilon, rng) for rng in _generators(seed)], epsilon)


@lru_cache(maxsize=64)
def tree_trials(features: int, depth: int, leaves: int, epsilon: float, seed: int) -> Trials | None:
    if features > MOST_FEATURES:
        return None
    jobs = [(features, depth, leaves, epsilon, rng) for rng in _generators(seed)]
    # Wide data, bushy trees and strict targets all take the learner to its largest fits.
    light = features * min(leaves, 2**depth) * max(1, 0.01 / epsilon) <= LIGHT_WORK
    return Trials((at_once if light else gather)(_tree_run, jobs), epsilon)


def function_trials(features: int, epsilon: float, seed: int) -> Trials | None:
    if features > MOST_TABLE_FEATURES:
        return None
    return Trials([_function_run(features, epsilon, rng) for rng in _generators(seed)], epsilon)
