import numpy as np
import pytest
from sklearn.neighbors import KNeighborsRegressor

from mlviz.learners.neighbors.regression import KNNRegressor

STOCK = {"uniform": "uniform", "inverse": "distance", "gaussian": lambda d: np.exp(-2 * d**2)}


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("kernel", STOCK)
def test_without_ties_it_equals_scikit_learn_on_and_off_the_examples(metric, kernel):
    rng, weights = np.random.default_rng(0), np.array([0.5, 1, 3])
    X, y = rng.random((80, 3)), rng.normal(size=80)
    queries = np.vstack([X[:10], rng.random((50, 3))])
    ours = KNNRegressor(4, False, metric, feature_weights=weights, kernel=kernel, width=0.5)
    theirs = KNeighborsRegressor(4, weights=STOCK[kernel], metric=metric).fit(X * weights, y)
    np.testing.assert_allclose(ours.fit(X, y).predict(queries), theirs.predict(queries * weights))


def test_examples_tied_in_distance_are_all_averaged():
    assert KNNRegressor(1).fit([[-1], [1], [5]], [2, 4, 90]).predict([[0]]) == [3]


def test_k_above_the_number_of_examples_gives_their_mean():
    assert KNNRegressor(50).fit([[0], [1], [5]], [1, 2, 6]).predict([[9]]) == [3]
