import math
from fractions import Fraction

import numpy as np
import pytest
from scipy.stats import chi

from mlviz.learners.registry import make_learner
from mlviz.lessons.curse.compute import closed_forms as exact


@pytest.mark.parametrize("d", [1, 2, 7, 1000])
def test_the_shell_is_scipys_chi_distribution(d):
    radii = np.linspace(0, 36, 200)
    assert exact.shell_density(radii, d) == pytest.approx(chi(d).pdf(radii), abs=1e-10)
    assert exact.shell_mean(d) == pytest.approx(chi(d).mean())
    assert exact.shell_sd(d) == pytest.approx(chi(d).std())


def test_ball_volumes_follow_their_recurrence_at_every_d():
    logs = exact.ball_in_cube_log10(np.arange(1, 1001))
    assert logs[0] == 0
    assert logs[1] == pytest.approx(math.log10(math.pi / 4))
    assert logs[2:] - logs[:-2] == pytest.approx(np.log10(math.pi / (2 * np.arange(3, 1001))))


def test_the_pulp_is_still_known_where_the_skin_rounds_to_one():
    assert exact.pulp_log10(1000, 0.05) == pytest.approx(math.log10(Fraction(19, 20) ** 1000))


def test_a_trillion_examples_cover_39_features_and_next_to_nothing_of_100():
    assert exact.coverage_log10(39, 10**12) == 0 > exact.coverage_log10(40, 10**12)
    assert f"{10 ** exact.coverage_log10(100, 10**12):.1e}" == "7.9e-19"


@pytest.mark.parametrize("d", [1, 2, 5])
def test_1nn_on_a_real_grid_finds_that_many_ties(d):
    grid = np.indices([4] * d).reshape(d, -1).T - 1.0
    others = grid[grid.any(axis=1)]
    model = make_learner("1-nn", scale=False).fit(others, np.arange(len(others)) % 2)
    [(rows, _)] = model.neighbors(np.zeros((1, d)))
    assert len(rows) == exact.grid_neighbors(d)
