from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from mlviz.errors import InputError
from mlviz.learners import KNN
from mlviz.learners.neighbors.kernels import KERNELS

METRICS = ["euclidean", "manhattan", "chebyshev"]


def by_the_tie_rule(distances, y, k):
    inside = distances <= np.sort(distances)[min(k, len(y)) - 1]
    votes, sizes = Counter(y[inside]), Counter(y)
    return min(votes, key=lambda c: (-votes[c], distances[y == c].min(), -sizes[c], c))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("features", [2, 12])
def test_without_ties_it_equals_scikit_learn(metric, features):
    rng = np.random.default_rng(features)
    X, y, queries = (
        rng.random((200, features)),
        rng.integers(2, size=200),
        rng.random((99, features)),
    )
    ours, theirs = KNN(5, scale=False, metric=metric), KNeighborsClassifier(5, metric=metric)
    assert (ours.fit(X, y).predict(queries) == theirs.fit(X, y).predict(queries)).all()


@pytest.mark.parametrize("seed", range(18))
def test_with_ties_it_follows_the_rule_in_any_row_order(seed):
    rng, metric = np.random.default_rng(seed), METRICS[seed % 3]
    features, k = rng.choice([2, 3, 10]), int(rng.integers(1, 9))
    X, queries = rng.integers(3, size=(2, 40, features))
    y = rng.choice(list("abc"), 40)
    distances = cdist(queries, X, metric.replace("manhattan", "cityblock"))
    expected = [by_the_tie_rule(row, y, k) for row in distances]
    for order in np.arange(40), rng.permutation(40):
        model = KNN(k, scale=False, metric=metric).fit(X[order] * 0.1, y[order])
        assert model.predict(queries * 0.1).tolist() == expected


def test_each_type_has_its_own_difference():
    sizes = pd.CategoricalDtype(["S", "M", "L"], ordered=True)
    X = pd.DataFrame({"color": ["red", "blue"], "ripe": [True, False], "grams": [100, 300]})
    X["size"] = pd.Series(["S", "M"], dtype=sizes)
    query = pd.DataFrame({"color": ["green"], "ripe": [True], "grams": [150], "size": ["L"]})
    ((rows, distances),) = KNN(2, metric="manhattan").fit(X, ["a", "b"]).neighbors(query)
    assert rows.tolist() == [0, 1]
    assert distances.tolist() == [1 + 0 + 0.25 + 1, 1 + 1 + 0.75 + 0.5]


def test_equal_distances_are_not_settled_by_row_order(case):
    X, y = case("knn_distance_tie")
    for step in 1, -1:
        model = KNN(1, scale=False).fit(X[::step], y[::step])
        assert model.predict([[5, 5]]) == ["apple"]


def test_a_tied_vote_goes_to_the_nearer_class_whatever_its_name(case):
    X, y = case("knn_vote_tie")
    for labels in y, np.where(y == "apple", "quince", y):
        assert KNN(2).fit(X, labels).predict([[0, 0]]) == ["pear"]


def test_k_is_limited_to_the_rows_there_are(case):
    model = KNN(5).fit(*case("knn_vote_tie"))
    assert (model.k_, model.predict([[0, 0]])[0]) == (4, "pear")


SHAPES = {"square": "polygon", "triangle": "polygon", "circle": "round", "oval": "round"}
SHAPES |= {"polygon": "closed", "round": "closed"}


def distances_from(query, X, **params):
    model = KNN(len(X), metric="manhattan", **params).fit(pd.DataFrame(X), np.arange(len(X)) % 2)
    ((rows, distances),) = model.neighbors(pd.DataFrame([query]))
    return distances[rows.argsort()].tolist()


def test_values_in_a_hierarchy_differ_by_their_path_over_the_longest():
    X = [{"shape": value} for value in ("square", "polygon", "circle", "blob")]
    tree = {"hierarchies": {"shape": SHAPES}}
    assert distances_from({"shape": "square"}, X, **tree) == [0, 0.25, 1, 1]
    assert distances_from({"shape": "oval"}, X, **tree) == [1, 0.75, 0.5, 1]
    assert distances_from({"shape": "star"}, X, **tree) == [1, 1, 1, 1]


def test_separate_trees_meet_above_their_roots():
    X, tree = (
        [{"pet": "cat"}, {"pet": "dog"}, {"pet": "cod"}],
        {"cat": "mammal", "dog": "mammal", "cod": "fish"},
    )
    assert distances_from({"pet": "cat"}, X, hierarchies={"pet": tree}) == [0, 0.5, 1]


def test_a_hierarchy_with_a_cycle_or_without_a_column_is_refused():
    X = [{"shape": "square"}]
    with pytest.raises(InputError, match="goes in a circle"):
        distances_from(X[0], X, hierarchies={"shape": SHAPES | {"closed": "square"}})
    with pytest.raises(InputError, match="'form'"):
        distances_from(X[0], X, hierarchies={"form": SHAPES})


def test_a_missing_value_is_imputed_or_as_far_as_it_could_be():
    X = [{"size": 0, "hue": "red"}, {"size": 8, "hue": "red"}, {"size": 10, "hue": None}]
    X.append({"size": np.nan, "hue": "blue"})
    query = {"size": np.nan, "hue": "red"}
    assert distances_from(query, X) == pytest.approx([0.8, 0, 0.2, 1])
    assert distances_from(query, X, missing="farthest") == pytest.approx([1, 0.8, 2, 2])


def gaussian(distances, width=0.2):
    return np.exp(-(distances**2) / (2 * width**2))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("features", [3, 12])
def test_with_weights_and_kernels_it_equals_scikit_learn(metric, kernel, features):
    rng = np.random.default_rng(features)
    (X, queries), y = rng.random((2, 150, features)), rng.integers(2, size=150)
    weights = np.r_[0, rng.uniform(0.2, 3, features - 1)]
    ours = KNN(5, metric=metric, feature_weights=weights, kernel=kernel, width=0.2).fit(X, y)
    stock = {"uniform": "uniform", "inverse": "distance", "gaussian": gaussian}[kernel]
    stretch = weights / np.ptp(X, axis=0)
    theirs = KNeighborsClassifier(5, weights=stock, metric=metric).fit(X * stretch, y)
    assert (ours.predict(queries) == theirs.predict(queries * stretch)).all()
    totals = np.array([tally.totals for tally in ours.tallies(queries)])
    shares = totals / totals.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(shares, theirs.predict_proba(queries * stretch), atol=1e-9)


def by_weighted_votes(distances, y, k, kernel):
    inside = distances <= np.sort(distances)[k - 1]
    if kernel == "inverse":
        cast = distances == 0 if distances.min() == 0 else 1 / distances
    else:
        cast = gaussian(distances, 3) if kernel == "gaussian" else np.ones(len(y))
    votes = {c: round(float(cast[inside & (y == c)].sum()), 9) for c in set(y)}
    return min(votes, key=lambda c: (-votes[c], distances[y == c].min(), -sum(y == c), c))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("kernel", KERNELS)
@pytest.mark.parametrize("features", [3, 10])
def test_weighted_ties_follow_the_rule_in_any_row_order(metric, kernel, features):
    rng = np.random.default_rng(features)
    (X, queries), y = rng.integers(3, size=(2, 40, features)), rng.choice(list("abc"), 40)
    weights = rng.integers(1, 4, features)
    distances = cdist(queries * weights, X * weights, metric.replace("manhattan", "cityblock"))
    for k in 1, 2, 6:
        expected = [by_weighted_votes(row, y, k, kernel) for row in distances]
        model = KNN(k, False, metric, feature_weights=weights, kernel=kernel, width=0.3)
        for order in np.arange(40), rng.permutation(40):
            model.fit(X[order] * 0.1, y[order])
            assert model.predict(queries * 0.1).tolist() == expected
        assert [model.classes_[e.winner] for e in model.tallies(queries * 0.1)] == expected


def test_the_lectures_hamming_example():
    X, query = np.array([[0, 0, 1], [0, 0, 0], [1, 1, 1]], bool), np.array([[0, 1, 0]], bool)
    model = KNN(1, metric="manhattan").fit(X, ["+", "-", "+"])
    assert model.differences(query).sum(axis=2).tolist() == [[2, 1, 2]]
    assert model.predict(query) == ["-"]


@pytest.mark.parametrize(
    ("places", "labels", "winner", "rule"),
    [
        ([1, 2, 9], "bba", "b", "votes"),
        ([1, 2, 9], "baa", "b", "nearest"),
        ([1, -1, 9], "abb", "b", "commoner"),
        ([1, -1], "ba", "a", "name"),
    ],
)
def test_an_election_names_the_rule_that_decided_it(places, labels, winner, rule):
    model = KNN(2, scale=False).fit(np.c_[places], list(labels))
    (tally,) = model.tallies([[0]])
    assert (model.classes_[tally.winner], tally.decided_by) == (winner, rule)
    assert model.tied([[0]]) == [rule != "votes"]


def test_weights_by_name_multiply_each_type_of_difference():
    X = [{"hue": "red", "shape": "square", "size": 0}, {"hue": "blue", "shape": "oval", "size": 8}]
    query = {"hue": "red", "shape": "triangle", "size": 2}
    options = {"hierarchies": {"shape": SHAPES}, "feature_weights": {"hue": 5, "shape": 3}}
    assert distances_from(query, X, **options) == [1.5 + 0.25, 5 + 3 + 0.75]


@pytest.mark.parametrize("features", [1, 12])
def test_under_inverse_distance_an_example_at_the_query_takes_the_whole_vote(features):
    X = np.tile([[0.3], [0.31], [0.32], [7]], features)
    (tally,) = KNN(3, kernel="inverse").fit(X, list("baaa")).tallies(X[:1])
    assert tally.totals.tolist() == [0, 1]


def test_a_narrow_gaussian_far_from_every_example_still_heeds_the_nearest():
    model = KNN(3, scale=False, kernel="gaussian", width=1e-3).fit([[0], [1], [2]], list("aab"))
    assert model.predict([[1000]]) == ["b"]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"feature_weights": [0, 0]}, "every weight at zero"),
        ({"feature_weights": [1, -1]}, "cannot be negative"),
        ({"feature_weights": [1]}, "one number per feature"),
        ({"feature_weights": {"age": 2}}, "no feature here"),
        ({"kernel": "cosine"}, "uniform, inverse, gaussian"),
        ({"width": 0}, "above 0"),
        ({"k": 0}, "at least 1"),
    ],
)
def test_a_senseless_argument_is_refused_in_a_sentence(options, sentence):
    with pytest.raises(InputError, match=sentence):
        KNN(**options).fit([[0, 1], [1, 0]], ["a", "b"])
