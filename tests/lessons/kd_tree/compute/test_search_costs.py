import numpy as np
import pytest
from sklearn.neighbors import KDTree

from mlviz.lessons.kd_tree.compute.search_costs import QUERIES, cells_across, costs_in


@pytest.mark.parametrize("d", [2, 20])
def test_the_tree_computes_about_as_many_distances_as_scikit_learns(d):
    rng = np.random.default_rng(1)
    # Its leaves hold up to twice `leaf_size`, and its tighter boxes prune somewhat more.
    theirs = KDTree(rng.random((1000, d)), leaf_size=2)
    theirs.query(rng.random((QUERIES, d)))
    assert 0.6 < costs_in(d, 0)["tree"][-1] / (theirs.get_n_calls() / QUERIES) < 1.7


def test_the_grid_is_the_finest_that_leaves_two_examples_a_cell():
    for n, d in [(10, 1), (250, 3), (1000, 2), (1000, 8), (1000, 9)]:
        across = cells_across(n, d)
        assert 2 * across**d <= n < 2 * (across + 1) ** d
