"""From a tree to candidate rules: one per leaf, less the conditions that it does better without."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mlviz.learners.c45.pessimism import pessimistic_errors
from mlviz.learners.c45.rowsets import RowSets, count, pack
from mlviz.learners.c45.table import Condition, TrainingSet
from mlviz.learners.c45.tree import Node, divide
from mlviz.learners.columns import Ints, Matrix

MAX_ERROR_RATE = 0.7

Path = tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Candidate:
    """A rule, the training rows that it covers, and its pessimistic error rate on them."""

    conditions: Path
    label: int
    covers: RowSets
    error_rate: float


def paths(node: Node, matrix: Matrix, rows: Ints, above: Path = ()) -> Iterator[tuple[Path, int]]:
    """For each leaf that some of the rows reach, the conditions on the way to it and its class."""
    if not node.test:
        yield above, node.label
        return
    parts = divide(node.test, matrix, rows)
    for condition, child, part in zip(node.test, node.children, parts, strict=True):
        if len(part):
            yield from paths(child, matrix, part, (*above, condition))


def candidate_rules(tree: Node, data: TrainingSet) -> list[Candidate]:
    """The tree's paths, generalized, without those that are useless or repeated."""
    n = len(data.classes)
    leaves = list(paths(tree, data.matrix, np.arange(n)))
    # A rule must do better than guessing its class for every row.
    guessing = 1 - (np.bincount(data.classes) + 1) / (n + 2)
    kept: dict[tuple[frozenset[Condition], int], Candidate] = {}
    for rule in generalize(leaves, data):
        if rule.error_rate < guessing[rule.label] and rule.error_rate <= MAX_ERROR_RATE:
            kept.setdefault((frozenset(rule.conditions), rule.label), rule)
    return list(kept.values())


def generalize(leaves: list[tuple[Path, int]], data: TrainingSet) -> list[Candidate]:
    """Drops each rule's conditions, one at a time, while that does not make the rule worse.

    A rule that loses them all is left out.
    """
    numbers: dict[Condition, int] = {}
    rules = [[numbers.setdefault(c, len(numbers)) for c in path] for path, _ in leaves]
    conditions = list(numbers)
    labels = np.array([label for _, label in leaves])
    fails = np.array([pack(~c.holds(data.matrix[:, c.feature])) for c in conditions])
    outside = pack(data.classes != np.arange(data.n_classes)[:, None])
    everyone = pack(np.ones(len(data.classes), dtype=bool))

    finished = {}
    # Rules of one length are judged together. Those that drop a condition join the next round.
    for length in range(max(map(len, rules)), 0, -1):
        batch = [i for i, rule in enumerate(rules) if len(rule) == length]
        if not batch:
            continue
        covers, rows, wrong = coverage(
            np.array([rules[i] for i in batch]), fails, outside[labels[batch]], everyone
        )
        observed, pessimistic = wrong / rows, pessimistic_errors(rows, wrong) / rows
        no_worse = (pessimistic[1:] <= pessimistic[0]) | (observed[1:] <= observed[0])
        shortens = no_worse.any(axis=0)
        # Searching backward makes ties drop the deepest condition.
        weakest = length - 1 - pessimistic[:0:-1].argmin(axis=0)
        for k, i in enumerate(batch):
            if shortens[k]:
                del rules[i][weakest[k]]
            else:
                path = tuple(conditions[number] for number in rules[i])
                finished[i] = Candidate(path, int(labels[i]), covers[k].copy(), pessimistic[0, k])
    return [finished[i] for i in sorted(finished)]


def coverage(
    rules: Ints, fails: RowSets, outside: RowSets, everyone: RowSets
) -> tuple[RowSets, Ints, Ints]:
    """The rows that each rule covers, how many they are, and how many are outside its class.

    The counts have a column per rule: first the rule itself, then the rule without its first
    condition, without its second, and so on.
    """
    fail_once, fail_twice = np.zeros_like(outside), np.zeros_like(outside)
    for condition in rules.T:
        failing = fails[condition]
        fail_twice |= fail_once & failing
        fail_once |= failing
    covers, near_misses = everyone & ~fail_once, ~fail_twice

    rows, wrong = [count(covers)], [count(covers & outside)]
    for condition in rules.T:
        # Leaving a condition out gains just the rows that fail it and no other.
        gained = fails[condition] & near_misses
        rows.append(rows[0] + count(gained))
        wrong.append(wrong[0] + count(gained & outside))
    return covers, np.array(rows), np.array(wrong)
