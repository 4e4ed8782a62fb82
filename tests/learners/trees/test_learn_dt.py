from itertools import product
from math import log2

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.bundled import bundled
from mlviz.learners import LearnDT
from mlviz.learners.information import boolean_gains

TABLE = np.array(list(product([False, True], repeat=4)))
XOR = TABLE[:, 0] ^ TABLE[:, 1]


def actions(model):
    return [(step.action, step.path) for step in model.trace_]


def test_the_gains_of_an_and_are_those_worked_out_by_hand():
    # A quarter are true. Knowing one input settles half the examples, and leaves a coin toss.
    before = -(0.25 * log2(0.25) + 0.75 * log2(0.75))
    gains = boolean_gains(TABLE, (TABLE[:, 0] & TABLE[:, 1]).astype(int))
    assert gains.tolist() == pytest.approx([before - 0.5, before - 0.5, 0, 0])


def test_the_gains_on_quinlans_weather_counts_are_the_published_ones():
    # Nine days of one class, then five of the other. The features are high humidity and wind.
    humid = [1] * 3 + [0] * 6 + [1] * 4 + [0]
    windy = [1] * 3 + [0] * 6 + [1] * 3 + [0] * 2
    gains = boolean_gains(np.array([humid, windy], dtype=bool).T, np.repeat([1, 0], [9, 5]))
    assert gains.tolist() == pytest.approx([0.151, 0.048], abs=0.001)


@pytest.mark.parametrize("seed", range(3))
def test_every_gain_in_a_trace_is_scikit_learns_mutual_information(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.random((20, 3)) < 0.4, rng.integers(3, size=20)
    weighed = [step for step in LearnDT().fit(X, y).trace_ if step.action == "weigh"]
    assert len(weighed) > 3
    for step in weighed:
        nats = [mutual_info_score(feature, y[step.rows]) for feature in X[step.rows].T]
        np.testing.assert_allclose(step.gains * np.log(2), nats, atol=1e-12)


def test_a_feature_that_keeps_the_class_shares_gains_exactly_nothing():
    for a, b, no, yes in product(range(1, 6), repeat=4):
        counts = [a * no, b * no, a * yes, b * yes]
        X, y = np.repeat([False, False, True, True], counts), np.repeat([0, 1, 0, 1], counts)
        assert boolean_gains(X[:, None], y)[0] == 0


@pytest.mark.parametrize("copies", [1, 3, 7])
def test_on_the_full_xor_table_it_stops_at_the_root(copies):
    model = LearnDT().fit(np.tile(TABLE, (copies, 1)), np.tile(XOR, copies))
    assert actions(model) == [("enter", ()), ("weigh", ()), ("stuck", ())]
    assert model.trace_[1].gains.tolist() == [0, 0, 0, 0]
    assert model.score(TABLE, XOR) == 0.5


@pytest.mark.parametrize("seed", range(5))
def test_on_a_random_sample_of_xor_chance_gains_let_it_go_on(seed):
    rows = np.random.default_rng(seed).integers(16, size=101)
    model = LearnDT().fit(TABLE[rows], XOR[rows])
    assert 0 < model.trace_[1].gains.max() < 0.15
    assert model.score(TABLE, XOR) == 1


def test_the_trace_is_the_recursion_no_side_first():
    model = LearnDT().fit(TABLE, TABLE[:, 2])
    assert actions(model) == [
        *((action, ()) for action in ("enter", "weigh", "choose", "split")),
        *((action, (side,)) for side in (0, 1) for action in ("enter", "pure")),
    ]
    assert model.trace_[-1].rows.tolist() == np.flatnonzero(TABLE[:, 2]).tolist()


def test_it_grows_scikit_learns_entropy_tree_where_no_gains_tie():
    rng = np.random.default_rng(0)
    X = rng.random((3000, 4)) < [0.3, 0.4, 0.55, 0.65]
    y = rng.random(3000) < rng.random(16)[X @ [8, 4, 2, 1]]
    ours, theirs = LearnDT().fit(X, y), DecisionTreeClassifier(criterion="entropy").fit(X, y)

    def features(node):
        return [node.feature, *(f for child in node.children for f in features(child))]

    assert features(ours.tree_) == np.maximum(theirs.tree_.feature, -1).tolist()
    assert (ours.predict(TABLE) == theirs.predict(TABLE)).all()


def test_a_choice_by_hand_gets_it_past_xor_unless_it_divides_nothing():
    rescued = LearnDT({(): 1, (0,): 1, (1,): 99}).fit(TABLE, XOR)
    assert [node.feature for node in (rescued.tree_, *rescued.tree_.children)] == [1, 0, 0]
    assert rescued.score(TABLE, XOR) == 1


def test_identical_examples_get_their_commonest_class():
    assert LearnDT().fit(np.full((3, 2), 7.0), ["b", "a", "b"]).predict([[0, 0]]) == ["b"]


def test_a_tree_that_would_overflow_the_stack_is_cut_short():
    model = LearnDT().fit(np.eye(240), np.arange(240) % 2)
    assert max(len(step.path) for step in model.trace_) == 100


def test_a_raw_table_with_gaps_text_and_numbers_is_learned():
    penguins = bundled("penguins")
    X, test_X, y, test_y = train_test_split(penguins.X, penguins.y, random_state=0)
    assert LearnDT().fit(X, y).score(test_X, test_y) > 0.9


def test_a_boolean_feature_is_one_question_and_a_nominal_one_several():
    X = pd.DataFrame({"ripe": [True, False, True], "color": list("rgb"), "grams": [5.0, 9.0, 5.0]})
    questions = map(str, LearnDT().fit(X, [0, 1, 0]).questions_)
    assert list(questions) == ["ripe = True", "color = b", "color = g", "color = r", "grams > 5"]
