import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_digits
from sklearn.neighbors import NearestNeighbors

from mlviz.lessons.manifolds.compute.images import digits, nearest_others, random_images


def test_one_nearest_neighbor_gets_98_8_percent_of_the_digits():
    X, y = load_digits(return_X_y=True)
    nearest = NearestNeighbors(n_neighbors=1).fit(X).kneighbors(return_distance=False)[:, 0]
    assert digits().accuracy(y) == np.mean(y[nearest] == y) == pytest.approx(0.988, abs=5e-4)


def test_21_components_hold_90_percent_of_the_digits_variance():
    X = load_digits().data
    strengths = np.linalg.svd(X - X.mean(axis=0), compute_uv=False) ** 2
    assert np.allclose(digits().variance_held[1:], strengths.cumsum() / strengths.sum())
    assert digits().components_for(0.9) == 21


@pytest.mark.parametrize("components", [1, 21, 64])
def test_rebuilt_images_lack_just_the_variance_that_is_not_held(components):
    for images in digits(), random_images(0):
        lost = (images.rebuilt(np.arange(1797), components) - images.pixels).var(axis=0).sum()
        total = images.pixels.var(axis=0).sum()
        assert 1 - lost / total == pytest.approx(images.variance_held[components])


def test_nearest_others_match_brute_force_across_chunks_and_ties():
    points = np.random.default_rng(0).integers(5, size=(900, 4)).astype(float)
    distances = cdist(points, points) + np.diag(np.full(900, np.inf))
    assert np.array_equal(nearest_others(points), distances.argmin(axis=1))
