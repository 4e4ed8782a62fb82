"""Which of a class's rules to keep: those that, with their exceptions, take the fewest bits."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, xlogy

from mlviz.learners.c45.generalizing import Candidate
from mlviz.learners.c45.rowsets import RowSets, count, pack, unpack
from mlviz.learners.c45.table import TrainingSet
from mlviz.learners.columns import Bits, Ints, Matrix
from mlviz.learners.information import entropy

LN2 = math.log(2)
# Rules overlap in what they say, so coding them one by one overstates their cost.
REDUNDANCY = 0.5
IMPOSSIBLE = 1e6
MAX_EXHAUSTIVE = 10
# Release 8 always climbs from 11 starts. On larger tables they would take most of the fit,
# so there we climb only from the empty set.
MAX_ROWS_FOR_RESTARTS = 5000
# Costs closer than this differ only by rounding.
ROUNDING = 1e-9


def condition_bits(data: TrainingSet) -> Matrix:
    """What a condition on each feature costs: bits to name the feature, and bits for its value."""
    bits = np.zeros(len(data.columns))
    for j, (column, values) in enumerate(zip(data.columns, data.matrix.T, strict=True)):
        if column.kind == "nominal":
            bits[j] = entropy(np.bincount(values.astype(np.intp)))
        elif (distinct := len(np.unique(values))) > 1:
            bits[j] = 1 + math.log2(distinct) / 2
    return bits + entropy(bits) if bits.any() else bits


def rule_bits(rule: Candidate, per_condition: Matrix) -> float:
    """Its conditions and their number, less the bits that their order would have carried."""
    k = len(rule.conditions)
    conditions = math.fsum(per_condition[c.feature] for c in rule.conditions)
    return conditions + math.log2(k) - math.log2(math.factorial(k))


def exception_bits(rows: Ints, wrong: Ints, expected: Matrix) -> Matrix:
    """Bits to point out the wrong rows, in a code made for an expected number of them."""
    share = expected / np.maximum(rows, 1)
    bits = -(xlogy(wrong, share) + xlogy(rows - wrong, 1 - share)) / LN2
    bits = np.where(expected >= rows, np.where(wrong == rows, 0, IMPOSSIBLE), bits)
    return np.where(expected == 0, 0, bits)


def description_length(
    bits: Matrix, n_rules: Ints, covered: Ints, right: Ints, members: Bits
) -> Matrix:
    """The cost of subsets of rules, given their total bits, sizes and counts of rows covered."""
    n = len(members)
    false_positives, false_negatives = covered - right, np.count_nonzero(members) - right
    # The larger side is coded as if it held half of the errors, which punishes a lopsided mix.
    half, most = (false_positives + false_negatives) / 2, covered > n / 2
    return (
        REDUNDANCY * (bits - gammaln(n_rules + 1) / LN2)
        + math.log2(n)
        + exception_bits(covered, false_positives, np.where(most, half, false_positives))
        + exception_bits(n - covered, false_negatives, np.where(most, false_negatives, half))
    )


def select(rules: list[Candidate], members: Bits, per_condition: Matrix) -> list[Candidate]:
    """The rules worth their bits, of those for the class whose rows `members` marks."""
    if not rules:
        return []
    covers = np.array([rule.covers for rule in rules])
    bits = np.array([rule_bits(rule, per_condition) for rule in rules])
    search = try_every_subset if len(rules) <= MAX_EXHAUSTIVE else best_of_climbs
    return [rules[i] for i in np.flatnonzero(search(covers, bits, members))]


def try_every_subset(covers: RowSets, bits: Matrix, members: Bits) -> Bits:
    # Subset number s holds rule i if bit i of s is set.
    subsets = (np.arange(2 ** len(bits))[:, None] >> np.arange(len(bits))) & 1
    unions = np.zeros_like(covers[:1])
    for cover in covers:
        unions = np.vstack([unions, unions | cover])
    costs = description_length(
        subsets @ bits, subsets.sum(axis=1), count(unions), count(unions & pack(members)), members
    )
    return subsets[cheapest(costs)].astype(bool)


def best_of_climbs(covers: RowSets, bits: Matrix, members: Bits) -> Bits:
    """Climbs from subsets that hold each rule with chance 0, 0.1, ..., 1; keeps the best end."""
    chances = np.linspace(0, 1, 11) if len(members) <= MAX_ROWS_FOR_RESTARTS else [0]
    starts = np.random.default_rng(0).random((len(chances), len(bits))) < np.c_[chances]
    ends, costs = climb(starts, covers, bits, members)
    return ends[cheapest(costs)]


def climb(starts: Bits, covers: RowSets, bits: Matrix, members: Bits) -> tuple[Bits, Matrix]:
    """Keeps adding or removing the rule that lowers the cost most. Gives the ends and their costs.

    `starts` is climbs x rules. They go in step, since NumPy's calls cost more than one's sums.
    """
    ends, end_costs = starts.copy(), np.empty(len(starts))
    going, chosen = np.arange(len(starts)), starts.copy()
    coverage = Coverage(covers, members, chosen)
    while going.size:
        sign = np.where(chosen, -1, 1)
        covered, right = coverage.after_each_move(chosen, sign)
        costs = description_length(
            _after(chosen @ bits, sign * bits),
            _after(chosen.sum(axis=1), sign),
            covered,
            right,
            members,
        )
        ends[going], end_costs[going] = chosen, costs[:, 0]
        # The first cost is that of staying put, so a move must be strictly cheaper to win.
        moves = cheapest(costs) - 1
        moving = np.flatnonzero(moves >= 0)
        going, chosen, moves = going[moving], chosen[moving], moves[moving]
        chosen[np.arange(len(moves)), moves] ^= True
        coverage.move(moving, moves, sign[moving, moves])
    return ends, end_costs


def _after(now: NDArray[Any], changes: NDArray[Any]) -> NDArray[Any]:
    """For each climb, a figure as it is and then after each move."""
    return np.concatenate([now[:, None], now[:, None] + changes], axis=1)


class Coverage:
    """For each climb, how many of its chosen rules cover each row."""

    def __init__(self, covers: RowSets, members: Bits, chosen: Bits) -> None:
        # The class's rows get words of their own, so that one pass counts both them and the rest.
        inside, outside = np.flatnonzero(members), np.flatnonzero(~members)
        rows = (unpack(cover, len(members)) for cover in covers)
        self.covers = np.array([np.append(pack(row[inside]), pack(row[outside])) for row in rows])
        self.by_word, self.class_words = self.covers.T.copy(), math.ceil(len(inside) / 64)
        self.times = np.array([self._rows(rules).sum(axis=0, dtype=np.int32) for rules in chosen])

    def _rows(self, rules: Bits | Ints) -> Bits:
        return unpack(self.covers[rules], 64 * self.covers.shape[1])

    def _counts(self, sets: RowSets) -> tuple[Ints, Ints]:
        """All rows and the class's, of sets whose words run along the second axis."""
        words = np.bitwise_count(sets)
        right = words[:, : self.class_words].sum(axis=1, dtype=np.int32)
        return right + words[:, self.class_words :].sum(axis=1, dtype=np.int32), right

    def after_each_move(self, chosen: Bits, sign: Ints) -> tuple[Ints, Ints]:
        """The rows covered, and those of the class."""
        # Adding a rule brings its uncovered rows; removing one loses the rows it alone covers.
        bare, alone = pack(self.times == 0), pack(self.times == 1)
        at_stake = self.by_word & bare[:, :, None]
        covered, right = self._counts(at_stake)
        climbs, rules = chosen.nonzero()
        covered[climbs, rules], right[climbs, rules] = self._counts(
            self.covers[rules] & alone[climbs]
        )
        covered_now, right_now = self._counts(~bare)
        return _after(covered_now, sign * covered), _after(right_now, sign * right)

    def move(self, climbs: Ints, rules: Ints, signs: Ints) -> None:
        """Each of these climbs adds or removes its rule. The others have ended."""
        self.times = self.times[climbs]
        self.times += signs.astype(np.int32)[:, None] * self._rows(rules)


def cheapest(costs: Matrix) -> Ints:
    """The first of the lowest costs, along the last axis."""
    return (costs <= costs.min(axis=-1, keepdims=True) + ROUNDING).argmax(axis=-1)
