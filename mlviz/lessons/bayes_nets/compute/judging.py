"""How a classifier with given arrows does on the test examples, and which arrows may be added."""

from collections.abc import Sequence
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import numpy as np

from mlviz.learners.augmented_bayes import Arrow, Factors
from mlviz.learners.columns import Bits, Matrix
from mlviz.lessons.bayes_nets.compute.cases import Cases


@dataclass(frozen=True)
class Judged:
    # For each test example: the probability of the class that it names, and whether that is right.
    confidence: Matrix
    is_right: Bits
    # In bits: minus the mean logarithm of the probability of the right class.
    surprise: float

    @property
    def accuracy(self) -> float:
        return float(self.is_right.mean())


def judge(cases: Cases, arrows: Sequence[Arrow] = (), copied: Sequence[int] = ()) -> Judged:
    """The features in `copied` are given to it once more each."""
    columns = [*range(len(cases.features)), *copied]
    factors = Factors(
        cases.codes[:, columns], [cases.sizes[j] for j in columns], cases.classes, arrows
    )
    shares = factors.probabilities(cases.test_codes[:, columns])
    right = shares[np.arange(len(shares)), cases.test_classes]
    is_right = shares.argmax(axis=1) == cases.test_classes
    return Judged(shares.max(axis=1), is_right, float(-np.log2(right).mean()))


def has_cycle(arrows: Sequence[Arrow]) -> bool:
    graph = TopologicalSorter[int]()
    for tail, head in arrows:
        graph.add(head, tail)
    try:
        graph.prepare()
    except CycleError:
        return True
    return False


def toggled(arrows: Sequence[Arrow], tail: int, head: int) -> list[Arrow]:
    """Without the arrow between the two, or else with one. It is turned to avoid a loop."""
    others = [arrow for arrow in arrows if {*arrow} != {tail, head}]
    if len(others) < len(arrows):
        return others
    return sorted([*arrows, (head, tail) if has_cycle([*arrows, (tail, head)]) else (tail, head)])
