"""From each class's rules to one list, in which the first rule that a row meets decides."""

import numpy as np

from mlviz.learners.c45.generalizing import Candidate
from mlviz.learners.c45.rowsets import unpack
from mlviz.learners.c45.table import TrainingSet
from mlviz.learners.columns import Ints


def order(by_class: list[list[Candidate]], data: TrainingSet) -> tuple[list[Candidate], int]:
    """The rules, from the class with the fewest false positives on, and the default class."""
    n = len(data.classes)
    waiting = {
        c: unpack(np.bitwise_or.reduce([rule.covers for rule in rules]), n)
        for c, rules in enumerate(by_class)
        if rules
    }
    ordered: list[Candidate] = []
    uncovered = np.ones(n, dtype=bool)
    while waiting:
        c = min(waiting, key=lambda c: (waiting[c] & uncovered & (data.classes != c)).sum())
        ordered += sorted(by_class[c], key=lambda rule: rule.error_rate)
        uncovered &= ~waiting.pop(c)

    left, overall = data.class_counts(uncovered), np.bincount(data.classes)
    return ordered, max(range(data.n_classes), key=lambda c: (left[c], overall[c]))


def drop_harmful(rules: list[Candidate], default: int, classes: Ints) -> list[Candidate]:
    """Keeps removing the earliest rule without which the list makes fewer training errors."""
    n = len(classes)
    # The default is a rule that every row meets. Listed twice, it gives every row a second rule.
    labels = np.array([rule.label for rule in rules] + [default, default])
    meets = np.ones((n, len(labels)), dtype=bool)
    for i, rule in enumerate(rules):
        meets[:, i] = unpack(rule.covers, n)

    first, second = np.zeros((2, n), dtype=np.intp)
    stale, removed = np.arange(n), set()
    while True:
        met = meets[stale]
        first[stale] = met.argmax(axis=1)
        met[np.arange(len(stale)), first[stale]] = False
        second[stale] = met.argmax(axis=1)

        # Without its first rule, a row falls to its second.
        saved = (labels[first] != classes).astype(int) - (labels[second] != classes)
        harmful = np.flatnonzero(np.bincount(first, weights=saved) > 0)
        if not harmful.size:
            return [rule for i, rule in enumerate(rules) if i not in removed]
        earliest = harmful[0]
        removed.add(earliest)
        meets[:, earliest] = False
        stale = np.flatnonzero((first == earliest) | (second == earliest))
