"""C4.5rules against release 8, and each fast step against a slow, literal one."""

from itertools import product
from math import factorial, log2

import numpy as np
import pandas as pd
import pytest
from scipy.stats import entropy

from mlviz.learners.c45.generalizing import Candidate, candidate_rules, paths
from mlviz.learners.c45.ordering import drop_harmful, order
from mlviz.learners.c45.pessimism import pessimistic_errors
from mlviz.learners.c45.rowsets import pack, unpack
from mlviz.learners.c45.rules import C45Rules
from mlviz.learners.c45.selection import climb, condition_bits, rule_bits, try_every_subset
from mlviz.learners.c45.table import Condition, TrainingSet
from mlviz.learners.c45.tree import grow
from mlviz.learners.columns import Column
from tests.paths import SAMPLES

FIGURE2 = SAMPLES / "figure2"
EXPECTED = list(pd.read_csv(FIGURE2 / "expected.csv").itertuples())
# Not a multiple of 64, so that the last word of a row set has padding.
N = 150


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda row: row.problem)
def test_accuracy_is_in_release_8s_range(expected):
    with np.load(FIGURE2 / f"{expected.problem}.npz") as data:
        model = C45Rules().fit(data["X_train"], data["y_train"])
        accuracy = 100 * model.score(data["X_test"], data["y_test"])
    assert expected.c45_rules_low <= accuracy <= expected.c45_rules_high


@pytest.mark.parametrize("expected", EXPECTED[:3], ids=lambda row: row.problem)
def test_small_problems_get_about_as_many_rules_as_in_release_8(expected):
    # A single climb from the empty set stops seven rules short on the third.
    with np.load(FIGURE2 / f"{expected.problem}.npz") as data:
        model = C45Rules().fit(data["X_train"], data["y_train"])
    assert len(model.rules_) == pytest.approx(expected.c45_rule_count, abs=3)


def test_a_small_rule_set_is_recovered_without_the_trees_extra_conditions():
    X = np.array(list(product([0, 1], repeat=7)))
    model = C45Rules().fit(X, X[:, 0] & X[:, 1] | X[:, 2] & X[:, 3])
    positive = [sorted(map(str, rule.conditions)) for rule in model.rules_ if rule.label == 1]
    assert sorted(positive) == [["x1 = 1", "x2 = 1"], ["x3 = 1", "x4 = 1"]]


def test_rules_are_worded_in_the_tables_own_terms():
    X = pd.DataFrame(product(["rain", "sun"], [10.5, 30.0] * 10), columns=["sky", "heat"])
    y = np.where((X.sky == "sun") & (X.heat > 20), "swim", "read")
    assert {str(rule) for rule in C45Rules().fit(X, y).rules_} == {
        "if sky = sun and heat > 10.5 then swim",
        "if sky = rain then read",
        "if heat ≤ 10.5 then read",
    }


def mixed_table(seed):
    rng = np.random.default_rng(seed)
    matrix = np.column_stack([rng.integers(3, size=(N, 5)), rng.random(N)])
    classes = (matrix[:, 0] == 1).astype(int) + (matrix[:, 5] > 0.5)
    classes = np.where(rng.random(N) < 0.4, rng.integers(3, size=N), classes)
    columns = [Column(j, "nominal", (0, 1, 2)) for j in range(5)] + [Column(5, "continuous")]
    return TrainingSet(matrix, classes, 3, tuple(columns))


def covered(conditions, data):
    return np.all([np.ones(N), *(c.holds(data.matrix[:, c.feature]) for c in conditions)], axis=0)


def slow_candidates(tree, data):
    def rates(conditions, label):
        wrong = data.classes[covered(conditions, data)] != label
        return pessimistic_errors(len(wrong), wrong.sum()) / len(wrong), wrong.mean()

    kept = []
    for rule, label in paths(tree, data.matrix, np.arange(N)):
        while rule:
            upper, observed = rates(rule, label)
            variants = [rule[:i] + rule[i + 1 :] for i in reversed(range(len(rule)))]
            scores = [rates(variant, label) for variant in variants]
            if not any(u <= upper or o <= observed for u, o in scores):
                break
            rule = variants[np.argmin([u for u, _ in scores])]
        useful = upper < 1 - ((data.classes == label).sum() + 1) / (N + 2) and upper <= 0.7
        if rule and useful and (set(rule), label) not in kept:
            kept.append((set(rule), label))
    return kept


@pytest.mark.parametrize("seed", range(8))
def test_dropping_conditions_together_equals_dropping_them_rule_by_rule(seed):
    data = mixed_table(seed)
    tree = grow(data)
    rules = candidate_rules(tree, data)
    assert len(rules) > 3
    assert [(set(rule.conditions), rule.label) for rule in rules] == slow_candidates(tree, data)
    assert all((unpack(r.covers, N) == covered(r.conditions, data)).all() for r in rules)


def test_a_rules_bits_match_a_worked_example():
    columns = (Column(0, "nominal", (0, 1)), Column(1, "continuous"), Column(2, "continuous"))
    matrix = np.array([[0, 1, 9], [0, 2, 9], [1, 3, 9], [1, 4, 9]], dtype=float)
    per_condition = condition_bits(TrainingSet(matrix, np.zeros(4, dtype=int), 1, columns))
    tests = [(0, "=", 1), (1, ">", 1), (1, "≤", 3)]
    conditions = tuple(Condition.on(j, columns[j], relation, v) for j, relation, v in tests)
    # The features' values cost 1, 2 and 0 bits, and lg 3 − lg 3! = −1.
    expected = 3 * entropy([1, 2], base=2) + (1 + 2 + 2) - 1
    assert rule_bits(Candidate(conditions, 0, None, 0), per_condition) == pytest.approx(expected)


def slow_cost(chosen, covers, bits, members):
    def exceptions(rows, wrong, x):
        if x == 0:
            return 0
        if x >= rows:
            return 0 if wrong == rows else 1e6
        return -wrong * log2(x / rows) - (rows - wrong) * log2(1 - x / rows)

    union = covers[chosen].any(axis=0)
    c, fp, fn = union.sum(), (union & ~members).sum(), (~union & members).sum()
    if c > N / 2:
        errors = exceptions(c, fp, (fp + fn) / 2) + exceptions(N - c, fn, fn)
    else:
        errors = exceptions(c, fp, fp) + exceptions(N - c, fn, (fp + fn) / 2)
    return 0.5 * (bits[chosen].sum() - log2(factorial(chosen.sum()))) + log2(N) + errors


def overlapping_rules(seed, count):
    rng = np.random.default_rng(seed)
    members = rng.random(N) < rng.uniform(0.3, 0.7)
    covers = rng.random((count, N)) < np.where(members, 0.3, 0.03)
    return covers, rng.uniform(3, 25, count), members


@pytest.mark.parametrize("seed", range(10))
def test_few_rules_get_the_cheapest_of_all_subsets(seed):
    covers, bits, members = overlapping_rules(seed, 8)
    subsets = np.array(list(product([False, True], repeat=8)))
    best = min(subsets, key=lambda chosen: slow_cost(chosen, covers, bits, members))
    assert try_every_subset(pack(covers), bits, members).tolist() == best.tolist()


def test_the_climb_equals_one_that_prices_every_move_from_scratch():
    removals = 0
    for seed in range(20):
        covers, bits, members = overlapping_rules(seed, 30)
        chosen = start = np.arange(30) < seed
        while True:
            moves = [chosen, *(chosen ^ np.eye(30, dtype=bool))]
            best = min(moves, key=lambda move: slow_cost(move, covers, bits, members))
            if best is chosen:
                break
            removals += best.sum() < chosen.sum()
            chosen = best
        # The climbs beside it end sooner or later than it does.
        (_, end, _), (_, cost, _) = climb(
            np.array([chosen, start, ~start]), pack(covers), bits, members
        )
        assert end.tolist() == chosen.tolist()
        assert cost == pytest.approx(slow_cost(chosen, covers, bits, members))
    assert removals > 0


def rule_covering(rows, label, error_rate=0.1):
    return Candidate((), label, pack(np.isin(np.arange(9), rows)), error_rate)


def test_classes_are_ordered_by_false_positives_among_rows_still_uncovered():
    data = TrainingSet(None, np.array([0, 0, 0, 1, 1, 1, 2, 2, 2]), 3, ())
    # Class 0's rule errs most, but only on rows that class 2's rules will already have taken.
    zero, one = rule_covering([0, 1, 6, 7], 0), rule_covering([2, 3, 4], 1)
    weak, strong = rule_covering([6], 2, 0.4), rule_covering([7, 8], 2, 0.2)
    assert order([[zero], [one], [weak, strong]], data) == ([strong, weak, zero, one], 1)


@pytest.mark.parametrize("seed", range(10))
def test_the_clean_up_equals_one_that_rescores_the_whole_list(seed):
    rng = np.random.default_rng(seed)
    classes = rng.integers(3, size=N)
    rules = [Candidate((), rng.integers(3), pack(rng.random(N) < 0.15), 0) for _ in range(15)]

    def errors(rules):
        meets = [unpack(rule.covers, N) for rule in rules]
        return (np.select(meets, [rule.label for rule in rules], default=1) != classes).sum()

    kept = list(rules)
    while harmful := [r for r in kept if errors([s for s in kept if s is not r]) < errors(kept)]:
        kept.remove(harmful[0])
    assert len(kept) < len(rules)
    assert drop_harmful(rules, 1, classes) == kept
