import numpy as np
import pytest
from scipy.stats import false_discovery_control, kstest, nct, t

from mlviz.lessons.multiple_testing.compute.discoveries import (
    CORRECTIONS,
    EXAMPLES_PER_CLASS,
    feature_p_values,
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
