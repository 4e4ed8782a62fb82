"""Greedy, beam and branch-and-bound search for the best conjunction of conditions.

All three start from the empty conjunction, which covers everything, and add one condition a
round. They differ only in which conjunctions they keep for the next round.
"""

import math
from dataclasses import dataclass

import numpy as np

from mlviz.errors import InputError
from mlviz.learners.c45.rowsets import RowSets, count
from mlviz.learners.columns import Bits, Ints
from mlviz.learners.rules.scores import RuleScore

# Branch-and-bound may have to try every conjunction, so it takes on no more than this many.
MOST_CONJUNCTIONS = 1_000_000
# Scores closer than this are tied, and the shorter or earlier conjunction stays.
TIE = 1e-12


@dataclass(frozen=True)
class Round:
    """A search's state after one round. A conjunction is a list of conditions' numbers."""

    best: tuple[int, ...]
    score: float
    # Conjunctions scored so far.
    tried: int
    # Those that go on to the next round, one a row, best first.
    kept: Ints
    # The positives and the negatives covered: by each of those kept, and by the best.
    kept_counts: Ints
    best_counts: Ints


@dataclass(frozen=True)
class Problem:
    """The examples that meet each condition, and those to cover and to avoid, as bit sets."""

    meets: RowSets
    positives: RowSets
    negatives: RowSets
    evaluate: RuleScore
    max_length: int


class _Search:
    """The conjunctions in play, what each covers, and the trace so far."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.totals = P, N = int(count(problem.positives)), int(count(problem.negatives))
        self.kept: Ints = np.empty((1, 0), dtype=np.intp)
        self.covers = (problem.positives | problem.negatives)[None]
        score, counts = float(problem.evaluate(P, N, P, N)), np.array([self.totals])
        self.trace = [Round((), score, 1, self.kept, counts, counts[0])]

    def goes_on(self) -> bool:
        return len(self.kept) > 0 and self.kept.shape[1] < self.problem.max_length

    def refine(self, allowed: Bits, width: int | None) -> None:
        """Adds each allowed condition to each kept conjunction; keeps the best `width`, or all."""
        problem, last = self.problem, self.trace[-1]
        parents, added = np.nonzero(allowed)
        covers = self.covers[parents] & problem.meets[added]
        p, size = count(covers & problem.positives), count(covers)
        scores = problem.evaluate(p, size - p, *self.totals)
        # A new condition must rule something out, and leave a positive example in.
        useful = np.flatnonzero((p > 0) & (size < count(self.covers)[parents]))
        ranked = useful[np.argsort(-scores[useful], kind="stable")]

        best, score, best_counts = last.best, last.score, last.best_counts
        if len(ranked) and scores[top := ranked[0]] > score + TIE:
            best, score = (*self.kept[parents[top]].tolist(), int(added[top])), float(scores[top])
            best_counts = np.array([p[top], size[top] - p[top]])

        bounds = problem.evaluate(p[ranked], 0, *self.totals)
        hopeful = ranked[bounds > score + TIE]
        chosen = hopeful if width is None else _first_distinct(hopeful, covers, width)
        self.kept = np.column_stack([self.kept[parents[chosen]], added[chosen]])
        self.covers = covers[chosen]
        tried, counts = last.tried + len(added), np.column_stack([p, size - p])[chosen]
        self.trace.append(Round(best, score, tried, self.kept, counts, best_counts))


def _first_distinct(ranked: Ints, covers: RowSets, width: int) -> Ints:
    """Conjunctions that cover the same examples would waste places in the beam."""
    first: dict[bytes, int] = {}
    for candidate in ranked:
        first.setdefault(covers[candidate].tobytes(), candidate)
        if len(first) == width:
            break
    return np.array(list(first.values()), dtype=np.intp)


def beam_search(problem: Problem, width: int) -> list[Round]:
    """Keeps the `width` best of those that could still win. The last round has the answer."""
    search = _Search(problem)
    while search.goes_on():
        unused = (search.kept[:, :, None] != np.arange(len(problem.meets))).all(axis=1)
        search.refine(unused, width)
    return search.trace


def greedy_search(problem: Problem) -> list[Round]:
    """Keeps only the best that could still win, and never takes a condition back."""
    return beam_search(problem, 1)


def branch_and_bound(problem: Problem) -> list[Round]:
    """Keeps all that could still beat the best so far, and so finds the best there is."""
    conditions = len(problem.meets)
    if (space := conjunctions(conditions, problem.max_length)) > MOST_CONJUNCTIONS:
        size = f"{space:,}" if space < 10**12 else f"over 10^{math.floor(math.log10(space))}"
        raise InputError(
            f"Branch-and-bound takes on at most {MOST_CONJUNCTIONS:,} conjunctions, and here "
            f"there are {size}. Use fewer thresholds, or beam search."
        )
    search = _Search(problem)
    while search.goes_on():
        # Conditions are added in rising order, so that no conjunction is met twice.
        later = np.arange(conditions) > search.kept.max(axis=1, initial=-1)[:, None]
        search.refine(later, None)
    return search.trace


def conjunctions(conditions: int, max_length: int) -> int:
    """How many there are, which is what an exhaustive search would try."""
    return sum(math.comb(conditions, length) for length in range(max_length + 1))
