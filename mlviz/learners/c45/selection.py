"""Which of a class's rules to keep: those that, with their exceptions, take the fewest bits."""

import math

import numpy as np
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
    rng = np.random.default_rng(0)
    ends = [climb(rng.random(len(bits)) < chance, covers, bits, members) for chance in chances]
    subsets, costs = zip(*ends, strict=True)
    return subsets[cheapest(np.array(costs))]


def climb(start: Bits, covers: RowSets, bits: Matrix, members: Bits) -> tuple[Bits, float]:
    """Keeps adding or removing the rule that lowers the cost most. Gives the end and its cost."""
    n, in_class = len(members), pack(members)
    chosen = start.copy()
    times_covered = unpack(covers[chosen], n).sum(axis=0)
    while True:
        # Adding a rule brings its uncovered rows; removing one loses the rows it alone covers.
        covered = times_covered > 0
        at_stake = covers & pack(~covered)
        at_stake[chosen] = covers[chosen] & pack(times_covered == 1)
        sign = np.where(chosen, -1, 1)
        # The first cost is that of staying put, so a move must be strictly cheaper to win.
        costs = description_length(
            bits[chosen].sum() + np.append(0, sign * bits),
            chosen.sum() + np.append(0, sign),
            covered.sum() + np.append(0, sign * count(at_stake)),
            (covered & members).sum() + np.append(0, sign * count(at_stake & in_class)),
            members,
        )
        move = cheapest(costs) - 1
        if move < 0:
            return chosen, costs[0]
        chosen[move] = not chosen[move]
        times_covered += sign[move] * unpack(covers[move], n)


def cheapest(costs: Matrix) -> int:
    """The first of the lowest costs."""
    return int((costs <= costs.min() + ROUNDING).argmax())
