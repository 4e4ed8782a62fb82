import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor
from sklearn.tree import DecisionTreeRegressor

from mlviz.learners import regressors as curves

X, Y, AT = np.random.default_rng(0).random((3, 60))


@pytest.mark.parametrize("k", [1, 2, 15, 59, 60, 250])
def test_nearest_mean_is_scikit_learns_knn(k):
    model = KNeighborsRegressor(min(k, len(X))).fit(X[:, None], Y)
    assert curves.nearest_mean(X, Y, AT, k) == pytest.approx(model.predict(AT[:, None]))


@pytest.mark.parametrize("degree", [0, 1, 6])
def test_polynomial_is_least_squares(degree):
    expected = np.polyval(np.polyfit(X, Y, degree), AT)
    assert curves.polynomial(X, Y, AT, degree) == pytest.approx(expected)


def test_a_degree_beyond_the_examples_gives_the_lowest_polynomial_through_them():
    expected = np.polyval(np.polyfit(X[:4], Y[:4], 3), AT)
    assert curves.polynomial(X[:4], Y[:4], AT, 15) == pytest.approx(expected)


@pytest.mark.parametrize("depth", [1, 4, 30])
def test_skipping_the_checks_leaves_the_tree_as_it_is(depth):
    model = DecisionTreeRegressor(max_depth=depth).fit(X[:, None], Y)
    assert curves.tree(X, Y, AT, depth) == pytest.approx(model.predict(AT[:, None]))


def test_a_forest_scatters_less_than_its_tree_on_pure_noise():
    assert curves.forest(X, Y, AT, 30).var() < 0.75 * curves.tree(X, Y, AT, 30).var()
