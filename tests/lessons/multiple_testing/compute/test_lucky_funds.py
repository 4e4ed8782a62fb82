from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom, chisquare

from mlviz.lessons.multiple_testing.compute.lucky_funds import Market, flip_market, p_any_perfect


@pytest.mark.parametrize(("funds", "years"), [(1, 1), (7, 3), (1000, 10), (1000, 1), (300, 60)])
def test_the_chance_of_a_perfect_fund_equals_exact_arithmetic(funds, years):
    exact = 1 - (1 - Fraction(1, 2**years)) ** funds
    assert p_any_perfect(funds, years) == pytest.approx(float(exact), rel=1e-12, abs=0)


def test_flipped_markets_have_a_perfect_fund_as_often_as_the_formula_says():
    perfect = [flip_market(16, 4, seed).unbeaten(4) > 0 for seed in range(1000)]
    assert np.mean(perfect) == pytest.approx(p_any_perfect(16, 4), abs=0.045)


def test_the_leaders_next_years_are_fair_coin_flips():
    market = flip_market(10_000, 8, seed=0)
    wins = market.wins[:, market.leaders(3)]
    counts = np.bincount(wins[8] - wins[3])
    assert chisquare(counts, counts.sum() * binom.pmf(range(6), 5, 0.5)).pvalue > 0.01


def test_a_worked_market():
    market = Market(np.array([[0, 0, 0], [1, 1, 0], [2, 1, 1], [2, 2, 1]], dtype=np.int16))
    assert [market.unbeaten(year) for year in range(4)] == [3, 2, 1, 0]
    assert market.leaders(3).tolist() == [True, True, False]
    assert market.leads[3].tolist() == [1, 1, -1]


def test_more_funds_and_years_leave_the_earlier_flips_alone():
    assert (flip_market(50, 9, seed=3).wins[:5, :20] == flip_market(20, 4, seed=3).wins).all()
