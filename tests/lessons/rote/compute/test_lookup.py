import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlviz.lessons.rote.compute.lookup import learned_space


def test_the_table_covers_the_share_that_the_formula_gives():
    shares = [learned_space(16, 200, seed).seen.mean() for seed in range(10)]
    assert np.mean(shares) == pytest.approx(1 - (1 - 1 / 256) ** 200, abs=0.02)


def test_each_cell_gets_the_class_of_a_nearest_cell_that_the_table_holds():
    found = learned_space(12, 20, 0)
    distances = cdist(np.argwhere(np.ones((12, 12))), np.argwhere(found.seen))
    nearest = np.isclose(distances, distances.min(axis=1, keepdims=True))
    agrees = found.nearest.reshape(-1, 1) == found.table[found.seen]
    assert (nearest & agrees).any(axis=1).all()
