import numpy as np
import pandas as pd
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB

from mlviz.data.bundled import bundled
from mlviz.learners import NaiveBayes


def assert_same_probabilities(X, y, stock, stock_X=None):
    stock_X = X if stock_X is None else stock_X
    ours, theirs = NaiveBayes().fit(X, y), stock.fit(stock_X, y)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(stock_X), atol=1e-6)


def test_continuous_features_match_gaussian_nb():
    assert_same_probabilities(bundled("wine").X, bundled("wine").y, GaussianNB(var_smoothing=0))


def test_discrete_features_match_laplace_smoothed_counts():
    rng = np.random.default_rng(0)
    codes, y = rng.integers(3, size=(60, 4)), rng.integers(3, size=60)
    assert_same_probabilities(pd.DataFrame(codes).astype(str), y, CategoricalNB(), codes)
    assert_same_probabilities(codes > 0, y, BernoulliNB())


def test_a_missing_value_is_left_out_of_the_product():
    X, y = bundled("heart").X, bundled("heart").y
    blanked = NaiveBayes().fit(X, y).predict_proba(X.assign(age=np.nan, sex=None))
    rest = X.drop(columns=["age", "sex"])
    np.testing.assert_allclose(blanked, NaiveBayes().fit(rest, y).predict_proba(rest))


def test_equal_points_give_the_priors(case):
    model = NaiveBayes().fit(*case("nb_constant"))
    np.testing.assert_allclose(model.predict_proba([[2, 7], [9e9, 0]]), [[0.4, 0.6]] * 2)
    assert model.predict([[2, 7]]) == ["b"]


def test_a_wide_feature_does_not_drown_a_narrow_one(case):
    X, y = case("nb_unequal_scales")
    assert NaiveBayes().fit(X, y).score(X, y) == 1
