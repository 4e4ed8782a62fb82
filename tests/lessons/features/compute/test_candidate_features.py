import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from mlviz.geometry.box import Box
from mlviz.learners.weights.constructed_features import construct
from mlviz.lessons.features.compute.candidate_features import ranked_candidates, sides_of
from mlviz.lessons.features.compute.square_planes import SQUARE, square_plane


@pytest.mark.parametrize(("data", "decimals"), [("moons", 3), ("xor", 0)], ids=["apart", "tied"])
def test_each_gain_is_that_of_scikit_learns_one_question_tree(data, decimals):
    plane = square_plane(data, 60, 0.3, 0)
    points = plane.points.round(decimals)
    candidates = ranked_candidates(points, plane.classes)
    assert np.diff([candidate.gain for candidate in candidates]).max() < 1e-9
    for candidate in candidates:
        column = construct([candidate.name], points)
        stump = DecisionTreeClassifier(criterion="entropy", max_depth=1).fit(column, plane.classes)
        root, *leaves = stump.tree_.impurity * stump.tree_.n_node_samples / len(points)
        assert candidate.gain == pytest.approx(root - sum(leaves)), candidate.name
        above = column[:, 0] > candidate.cut
        assert np.mean(plane.classes[above] == candidate.above) >= 0.5
        assert np.mean(plane.classes[~above] == candidate.below) >= 0.5


def test_examples_on_one_spot_gain_nothing():
    assert {c.gain for c in ranked_candidates(np.ones((4, 2)), np.array([0, 1, 1, 1]))} == {0}


def test_a_cut_through_the_radius_encloses_a_disk():
    sides = sides_of(lambda points: np.hypot(*points.T) - 1, Box(*SQUARE))
    assert (sides[0].area, sides[1].area) == pytest.approx((np.pi, 16 - np.pi), abs=0.01)
