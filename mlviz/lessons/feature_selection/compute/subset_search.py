"""Wrappers: hill-climbing through subsets of the features, with a record of every fit."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

# Features go by their column numbers, in rising order.
Subset = tuple[int, ...]
# Fits a learner on each subset, and gives its accuracy on the tuning set.
Scorer = Callable[[Sequence[Subset]], Sequence[float]]


@dataclass(frozen=True)
class Node:
    """A subset that was tried, reached by adding or dropping `feature` (-1 at the start)."""

    subset: Subset
    feature: int
    accuracy: float
    # Counted from 1, in the order of the search.
    fit: int


@dataclass(frozen=True)
class Round:
    """The subsets one feature away from `origin`, and whether the search moved to the best."""

    origin: Node
    tried: tuple[Node, ...]
    best: Node
    moved: bool


@dataclass(frozen=True)
class Trace:
    start: Node
    rounds: tuple[Round, ...]
    end: Node
    # It stopped with subsets still to try.
    out_of_fits: bool

    @property
    def fits(self) -> int:
        return 1 + sum(len(round.tried) for round in self.rounds)


def forward(features: int, score: Scorer, budget: int) -> Trace:
    """Starts with no features, and adds the best one for as long as that helps."""
    return _climb((), lambda subset: sorted({*range(features)} - {*subset}), score, budget)


def backward(features: int, score: Scorer, budget: int) -> Trace:
    """Starts with every feature, and drops the least useful for as long as that does no harm."""
    return _climb(tuple(range(features)), lambda subset: subset, score, budget)


def _merit(node: Node) -> tuple[float, int]:
    """Of two subsets that score alike, the smaller is better."""
    return node.accuracy, -len(node.subset)


def _climb(
    subset: Subset, moves: Callable[[Subset], Sequence[int]], score: Scorer, budget: int
) -> Trace:
    start = here = Node(subset, -1, score([subset])[0], 1)
    rounds: list[Round] = []
    fits, out_of_fits = 1, False
    while wanted := moves(here.subset):
        features = wanted[: budget - fits]
        out_of_fits = len(features) < len(wanted)
        if not features:
            break
        subsets = [tuple(sorted({*here.subset} ^ {feature})) for feature in features]
        tried = tuple(
            Node(subsets[i], features[i], accuracy, fits + i + 1)
            for i, accuracy in enumerate(score(subsets))
        )
        fits += len(tried)
        best = max(tried, key=_merit)
        rounds.append(Round(here, tried, best, moved=_merit(best) > _merit(here)))
        if not rounds[-1].moved:
            break
        here = best
    return Trace(start, tuple(rounds), here, out_of_fits)
