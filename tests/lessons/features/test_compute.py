from itertools import combinations, product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier

from mlviz.learners.weights.constructed_features import LinearOnFormulas, construct
from mlviz.lessons.features.compute import (
    Lifting,
    boolean_examples,
    ranked_candidates,
    square_plane,
    together,
)

BY_HAND = {
    "radius": lambda x, y: np.sqrt(x**2 + y**2),
    "x × y": np.multiply,
    "y²": lambda _, y: y**2,
}


@pytest.mark.parametrize("added", [[], ["radius"], list(BY_HAND)])
@pytest.mark.parametrize("share", [0.3, 1])
def test_the_drawn_plane_scores_lifted_examples_as_scikit_learn_does(added, share):
    plane = square_plane("circles", 80, 0.4, 0)
    table = np.column_stack([plane.points, *(BY_HAND[name](*plane.points.T) for name in added)])
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=100)).fit(table, plane.classes)
    lifting = Lifting(LinearOnFormulas(added).fit(plane.points, plane.classes), share)
    normal, offset = lifting.plane
    scores = lifting.place(plane.points) @ normal + offset
    assert scores == pytest.approx(theirs.decision_function(table), abs=1e-6)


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


@pytest.mark.parametrize("k", [2, 3, 5])
def test_on_the_full_table_only_all_k_features_of_an_xor_tell_anything(k):
    X = np.array(list(product([0, 1], repeat=k)))
    y = np.bitwise_xor.reduce(X, axis=1)
    for members in combinations(range(k), k - 1):
        assert together(X, y, members).gain == pytest.approx(0)
    whole = together(X, y, range(k))
    assert whole.gain == pytest.approx(1)
    assert np.array_equal(whole.predict(X), y)


@pytest.mark.parametrize(("concept", "rule"), [("xor", np.bitwise_xor), ("and", np.bitwise_and)])
def test_a_groups_gain_is_scikit_learns_mutual_information(concept, rule):
    X, y = boolean_examples(concept, 3, 200, np.random.default_rng(0))
    assert np.array_equal(y, rule.reduce(X[:, :3], axis=1))
    patterns = [str(row) for row in X[:, [0, 2, 7]].tolist()]
    bits = mutual_info_score(patterns, y) / np.log(2)
    assert together(X, y, [0, 2, 7]).gain == pytest.approx(bits)
