import numpy as np
import pytest
from scipy.spatial.distance import pdist

from mlviz.lessons.darts.compute.placing import place_darts


@pytest.mark.parametrize(("runs", "points"), [(1, 5), (2, 1), (3, 50), (100, 7), (100, 400)])
def test_darts_center_on_the_root_bias_and_spread_by_the_sd(runs, points):
    rng = np.random.default_rng(0)
    predictions, truth = rng.gamma(2, 1, (runs, points)), rng.normal(size=points)
    darts = place_darts(predictions, truth).darts
    center = darts.mean(axis=0)
    assert np.hypot(*center) ** 2 == pytest.approx(np.mean((predictions.mean(0) - truth) ** 2))
    assert np.sum((darts - center) ** 2) / runs == pytest.approx(predictions.var(axis=0).mean())


def test_fits_that_differ_in_only_two_ways_keep_their_true_distances():
    rng = np.random.default_rng(0)
    predictions = rng.normal(size=(30, 2)) @ rng.normal(size=(2, 50))
    darts = place_darts(predictions, rng.normal(size=50)).darts
    assert pdist(darts) == pytest.approx(pdist(predictions) / np.sqrt(50))


def test_of_fits_that_all_overshoot_the_worse_land_farther_out():
    overshoot = np.random.default_rng(0).uniform(1, 2, 20)
    for sign in (1, -1):
        board = place_darts(sign * overshoot[:, None] * np.ones(9), np.zeros(9))
        assert np.hypot(*board.darts.T) == pytest.approx(overshoot)


def test_a_learner_that_is_always_right_always_hits_the_bullseye():
    assert not place_darts(np.ones((10, 4)), np.ones(4)).darts.any()
