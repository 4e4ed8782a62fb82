from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import binom, chisquare, false_discovery_control, kstest, nct, t

from mlviz.lessons.multiple_testing.compute import (
    CORRECTIONS,
    EXAMPLES_PER_CLASS,
    Market,
    feature_p_values,
    flip_market,
    p_any_perfect,
)

BENJAMINI_HOCHBERG = CORRECTIONS["benjamini-hochberg"]


def test_the_corrections_equal_scipys_and_the_adjusted_p_values():
    rng = np.random.default_rng(0)
    for _ in range(300):
        count, alpha = rng.integers(1, 200), rng.uniform(0.001, 0.5)
        # Rounding makes ties.
        p = (rng.random(count) ** rng.uniform(1, 6)).round(rng.choice([2, 15]))
        adjusted = {
            "none": p,
            "bonferroni": p * count,
            "benjamini-hochberg": false_discovery_control(p),
        }
        for id, correction in CORRECTIONS.items():
            assert (correction.discoveries(p, alpha) == (adjusted[id] <= alpha)).all()


def test_a_p_value_over_its_own_cutoff_passes_if_a_larger_one_is_within_its_own():
    passed = BENJAMINI_HOCHBERG.discoveries(np.array([0.9, 0.03, 0.02, 0.035]), 0.05)
    assert passed.tolist() == [False, True, True, True]


def test_irrelevant_features_have_uniform_p_values_and_real_ones_the_t_tests_power():
    p = feature_p_values(8000, 4000, 0.6, seed=0)
    assert kstest(p[4000:], "uniform").pvalue > 0.01
    freedom = 2 * EXAMPLES_PER_CLASS - 2
    power = nct.sf(t.isf(0.025, freedom), freedom, 0.6 * (EXAMPLES_PER_CLASS / 2) ** 0.5)
    assert (p[:4000] <= 0.05).mean() == pytest.approx(power, abs=0.025)


def test_over_many_samples_each_correction_keeps_its_promise():
    alpha, any_false, false_share = 0.2, [], []
    for seed in range(400):
        p = feature_p_values(100, 25, 1.0, seed)
        any_false.append(CORRECTIONS["bonferroni"].discoveries(p, alpha)[25:].any())
        passed = BENJAMINI_HOCHBERG.discoveries(p, alpha)
        false_share.append(passed[25:].sum() / max(passed.sum(), 1))
    assert np.mean(any_false) == pytest.approx(1 - (1 - alpha / 100) ** 75, abs=0.05)
    # For independent tests the rate is exactly alpha times the share that is irrelevant.
    assert np.mean(false_share) == pytest.approx(0.75 * alpha, abs=0.012)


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
