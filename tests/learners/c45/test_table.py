"""How both C4.5 learners read a table."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import make_moons

from mlviz.learners.c45.rules import C45Rules
from mlviz.learners.c45.tree import C45Tree

pytestmark = pytest.mark.parametrize("learner", [C45Tree, C45Rules])


def moons():
    return make_moons(200, noise=0.25, random_state=0)


@pytest.mark.parametrize("scale", [1e-6, 1e-3, 1e9])
def test_units_do_not_matter(learner, scale):
    X, y = moons()
    plain, scaled = learner().fit(X, y), learner().fit(X * scale, y)
    assert plain.score(X, y) > 0.9
    assert (scaled.predict(X * scale) == plain.predict(X)).all()
    assert scaled.cuts_[1] == pytest.approx(plain.cuts_[1] * scale)


def test_adjacent_floats_are_told_apart(learner):
    low = np.nextafter(1e15, np.inf)
    X, y = np.repeat([[low], [np.nextafter(low, np.inf)]], 10, axis=0), np.repeat([0, 1], 10)
    assert learner().fit(X, y).score(X, y) == 1


def test_the_prediction_is_constant_between_cuts(learner):
    model = learner().fit(*moons())
    points = np.random.default_rng(0).uniform(-2, 3, (5000, 2))
    corners = [np.append(c, 9)[c.searchsorted(points[:, j])] for j, c in enumerate(model.cuts_)]
    assert set(model.predict(points)) == {0, 1}
    assert (model.predict(points) == model.predict(np.column_stack(corners))).all()


@pytest.mark.parametrize("table", [np.array, pd.DataFrame])
def test_a_zero_one_column_is_boolean_and_cut_at_a_half(learner, table):
    model = learner().fit(table([[0.0], [1.0]] * 10), ["no", "yes"] * 10)
    assert model.cuts_[0].tolist() == [0.5]
    queries = table([[-3], [0.3], [0.5], [0.51], [7]])
    assert model.predict(queries).tolist() == ["no", "no", "no", "yes", "yes"]


def test_predicting_leaves_the_callers_array_alone(learner):
    queries = np.array([[0.3], [0.7]])
    learner().fit([[0], [1]] * 10, [0, 1] * 10).predict(queries)
    assert queries.tolist() == [[0.3], [0.7]]


def test_an_ordered_feature_is_cut_by_rank(learner):
    sizes = pd.CategoricalDtype(["tiny", "small", "large", "huge"], ordered=True)
    X = pd.DataFrame({"size": ["small", "large"] * 10}, dtype=sizes)
    model = learner().fit(X, [0, 1] * 10)
    assert model.predict(pd.DataFrame({"size": ["tiny", "huge"]}, dtype=sizes)).tolist() == [0, 1]
    assert model.cuts_[0].tolist() == [1.5]


def test_an_unseen_value_gets_the_commonest_class(learner):
    X = pd.DataFrame({"color": ["blue"] * 10 + ["green"] * 15 + ["red"] * 10})
    model = learner().fit(X, ["b"] * 10 + ["g"] * 15 + ["r"] * 10)
    queries = pd.DataFrame({"color": ["blue", "red", "mauve"]})
    assert model.predict(queries).tolist() == ["b", "r", "g"]


@pytest.mark.parametrize(
    "values",
    [
        [2.0] * 10 + [5.0] * 12 + [900.0] * 10,
        [0.0] * 10 + [1.0] * 12,
        ["a"] * 10 + ["b"] * 12 + ["c"] * 10,
    ],
)
def test_a_missing_value_is_the_median_or_mode(learner, values):
    X = pd.DataFrame({"x": [*values, None], "blank": None})
    y = [False] * 10 + [True] * 12 + [False] * (len(values) - 22) + [True]
    assert learner().fit(X, y).predict(X).tolist() == y


@pytest.mark.parametrize("rows", [1, 30])
def test_one_class_is_always_predicted(learner, rows):
    X, _ = moons()
    model = learner().fit(X[:rows], ["only"] * rows)
    assert set(model.predict(X)) == {"only"}
    assert [len(cuts) for cuts in model.cuts_] == [0, 0]
