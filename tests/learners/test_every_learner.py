"""One battery over every learner."""

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlviz import learners, make_learner
from mlviz.data.bundled import bundled
from mlviz.errors import InputError
from mlviz.learners.augmented_bayes import TAN
from mlviz.learners.neighbors.local import LocalLearner
from mlviz.learners.neighbors.regression import KNNRegressor
from mlviz.learners.registry import LEARNERS, ran_out_of_steps
from mlviz.learners.scaling import Prepare

PUBLIC = [getattr(learners, name)() for name in learners.__all__]


@parametrize_with_checks([*PUBLIC, KNNRegressor(), LocalLearner(), TAN()])
def test_our_estimators_pass_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("id", [id for id in LEARNERS if id != "majority"])
def test_a_raw_table_with_gaps_and_text_is_learned(id):
    penguins = bundled("penguins")
    X, test_X, y, test_y = train_test_split(penguins.X, penguins.y, random_state=0)
    assert clone(make_learner(id)).fit(X, y).score(test_X, test_y) > 0.9


@pytest.mark.parametrize("id", LEARNERS)
def test_new_and_missing_values_get_an_answer(id):
    sizes = pd.CategoricalDtype(["small", "large"], ordered=True)
    X = pd.DataFrame({"color": ["red", "blue"] * 4, "ripe": [True, False] * 4, "flat": 1.0})
    X["size"] = pd.Series(["small", "large"] * 4, dtype=sizes)
    query = pd.DataFrame({"color": ["green"], "ripe": [None], "flat": [np.nan], "size": [None]})
    assert make_learner(id).fit(X, list("ab" * 4)).predict(query)[0] in "ab"


def test_prepare_equals_scikit_learns_transformers():
    X = bundled("heart").X
    numeric = bundled("heart").continuous
    stock = make_column_transformer(
        (make_pipeline(SimpleImputer(strategy="median"), MinMaxScaler()), numeric),
        remainder=make_pipeline(
            SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
        ),
        sparse_threshold=0,
    )
    ours, theirs = (step.fit(X[:200]).transform(X[200:]) for step in (Prepare(), stock))
    np.testing.assert_allclose(ours @ ours.T, theirs @ theirs.T)


def test_an_svm_on_unscaled_data_is_scaled_and_capped(case):
    X, y = case("svm_unscaled")
    scaled = make_learner("linear-svm").fit(X, y)
    assert scaled.score(X, y) == 1
    assert not ran_out_of_steps(scaled)
    assert ran_out_of_steps(make_learner("linear-svm", scale=False).fit(X, y))


@pytest.mark.parametrize(("passes", "stopped"), [(5, True), (5000, False)])
def test_a_net_ran_out_of_steps_just_when_scikit_learn_warns_of_it(passes, stopped, recwarn):
    net = make_learner("neural-net", max_iter=passes, learning_rate_init=0.03)
    net.fit([[0], [1], [8], [9]], list("aabb"))
    assert ran_out_of_steps(net) == any("converged" in str(w.message) for w in recwarn) == stopped


def test_an_unknown_learner_is_refused_with_the_list():
    with pytest.raises(InputError, match="naive-bayes, tan, knn"):
        make_learner("oracle")
