import math
from fractions import Fraction
from itertools import product

import pytest

from mlviz.lessons.guarantees.compute import sample_bounds as bounds


def count_trees(features, depth):
    return 2 if depth == 0 else features * count_trees(features, depth - 1) ** 2


@pytest.mark.parametrize(
    ("features", "depth", "epsilon", "delta"),
    [(100, 10, 0.01, 0.01), (1, 0, 0.5, 0.5), (7, 3, 0.2, 1e-9), (10_000, 13, 0.0001, 0.05)],
)
def test_the_demand_matches_trees_counted_in_exact_integers(features, depth, epsilon, delta):
    expected = math.ceil((math.log(count_trees(features, depth)) - math.log(delta)) / epsilon)
    size = bounds.ln_trees(features, depth)
    assert bounds.examples_needed(size, epsilon, delta) == expected
    assert round(10 ** bounds.log10_examples_needed(size, epsilon, delta)) == expected


@pytest.mark.parametrize("features", [1, 2, 3])
def test_the_spaces_are_as_large_as_their_distinct_truth_tables(features):
    rows = list(product([0, 1], repeat=features))
    # A feature may have to be off, on, either, or (which is never true) both.
    allowed = product([{0}, {1}, {0, 1}, set()], repeat=features)
    tables = {tuple(all(map(set.__contains__, each, row)) for row in rows) for each in allowed}
    assert float(bounds.ln_conjunctions(features).exp()) == pytest.approx(len(tables))
    assert float(bounds.ln_functions(features).exp()) == pytest.approx(2 ** len(rows))


@pytest.mark.parametrize("size", [10, 3026])
@pytest.mark.parametrize(("epsilon", "delta"), [(0.01, 0.01), (0.3, 0.01), (0.01, 0.5)])
def test_the_simple_form_is_the_larger_one_unlike_the_papers_print(size, epsilon, delta):
    sharper = bounds.sharper_examples_needed(bounds.ln(size), epsilon, delta)
    survives = 1 - Fraction(str(epsilon))
    assert size * survives**sharper <= Fraction(str(delta)) < size * survives ** (sharper - 1)
    assert bounds.examples_needed(bounds.ln(size), epsilon, delta) > sharper


def test_ten_thousand_features_overflow_nothing():
    doublings = 10_000 * math.log10(2)
    demand = bounds.log10_examples_needed(bounds.ln_functions(10_000), 0.01, 0.01)
    assert demand == pytest.approx(doublings + math.log10(100 * math.log(2)))
    assert bounds.log10_examples_to_cover(10_000, math.exp(-1)) == pytest.approx(doublings)
    assert bounds.log10_examples_to_cover(10_000, 1) == 0
