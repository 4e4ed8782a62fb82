import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import chi, ks_2samp, kstest

from mlviz.learners.registry import make_learner
from mlviz.lessons.curse.compute import random_examples as sampled


@pytest.mark.parametrize("d", [1, 2, 10, 1000])
def test_drawn_gaussian_radii_follow_the_chi_distribution(d):
    radii = np.linalg.norm(sampled.gaussian_cloud(d, seed=0).points, axis=1)
    assert kstest(radii, chi(d).cdf).pvalue > 0.01


def test_spots_in_the_orange_lie_as_deep_as_those_found_by_rejection():
    radii = np.linalg.norm(np.random.default_rng(1).uniform(-1, 1, (20_000, 4)), axis=1)
    assert ks_2samp(sampled.ball_cloud(4, seed=0).distances, radii[radii < 1]).pvalue > 0.01


@pytest.mark.parametrize("d", [1, 2, 3, 5, 37])
def test_faces_and_neighbors_match_brute_force(d):
    examples = sampled.cube_examples(d, seed=3) + 0.5
    to_face = np.minimum(examples, 1 - examples).min(axis=1)
    to_neighbor = np.sort(cdist(examples, examples), axis=1)[:, 1]
    faces = sampled.cube_faces(d, seed=3)
    assert sampled.closer_to_face(d, seed=3) == (to_face < to_neighbor).mean()
    assert faces.to_neighbor == pytest.approx(to_neighbor, abs=1e-8)
    assert 0.5 - np.abs(faces.points).max(axis=1) == pytest.approx(to_face)


def test_the_sweep_matches_a_fitted_1nn_and_brute_force_distances():
    dimensions = [1, 4, 60]
    for d, found in zip(dimensions, sampled.near_and_far(dimensions, seed=0), strict=True):
        training, test = np.split(sampled.cube_examples(d, 0, 2000), 2)
        model = make_learner("1-nn", scale=False).fit(training, training.mean(axis=1) > 0)
        distances = cdist(test, training)
        assert found.accuracy == model.score(test, test.mean(axis=1) > 0)
        assert found.ratio == pytest.approx((distances.min(axis=1) / distances.max(axis=1)).mean())
        drawn = np.linalg.norm(found.cloud.points, axis=1)
        assert np.abs(distances - drawn).max(axis=1).min() < 1e-8
