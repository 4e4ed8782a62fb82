import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlviz.errors import InputError
from mlviz.learners.neighbors.clusters import Centroids, Medoids

X = np.random.default_rng(0).random((80, 2))
y = (X[:, 0] > X[:, 1]).astype(int)


@parametrize_with_checks([Medoids()])
def test_scikit_learns_checks_pass(estimator, check):
    check(estimator)


def test_centroids_and_medoids_stand_for_the_clusters_of_scikit_learns_k_means():
    starts = X[np.random.RandomState(0).permutation(80)[:5]]
    stock = KMeans(5, init=starts, n_init=1, tol=0).fit(X)
    groups = [stock.labels_ == group for group in range(5)]
    centroids, medoids = (kind(5, scale=False).fit(X, y) for kind in (Centroids, Medoids))
    np.testing.assert_allclose(centroids.space_.examples, stock.cluster_centers_)
    central = [X[own][cdist(X[own], X[own]).sum(axis=1).argmin()] for own in groups]
    np.testing.assert_array_equal(medoids.space_.examples, central)
    majorities = np.array([y[own].mean() > 0.5 for own in groups])
    assert (centroids.predict(X) == majorities[stock.labels_]).all()


def test_a_centroid_takes_the_mode_of_a_nominal_feature_and_skips_gaps():
    table = pd.DataFrame({"size": [1, np.nan, 5, 3], "color": ["blue", "red", "red", None]})
    model = Centroids(1, scale=False).fit(table, list("abba"))
    assert model.space_.examples.tolist() == [[3, model.columns_[1].values.index("red")]]


@pytest.mark.parametrize("kind", [Centroids, Medoids])
def test_there_are_no_more_clusters_than_different_examples(kind):
    model = kind(12).fit([[0], [0], [0], [1]], list("aabb"))
    assert len(model.space_.examples) == 2
    assert model.predict([[0], [1]]).tolist() == ["a", "b"]
    with pytest.raises(InputError, match="at least 1"):
        kind(0).fit(X, y)
