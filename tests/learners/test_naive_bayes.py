import numpy as np
import pandas as pd
from scipy.stats import norm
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


def test_a_count_that_is_constant_in_one_class_does_not_outvote_the_other_features():
    mammal = np.arange(25) < 20
    legs = [4] * 16 + [2] * 4 + [4] * 5
    X = pd.DataFrame({"fur": mammal, "milk": mammal, "eggs": ~mammal, "legs": legs})
    y = np.where(mammal, "mammal", "frog")
    model = NaiveBayes().fit(X, y)
    assert model.score(X, y) == 1
    # Legs come in steps of 2, so the frogs' bell gets a deviation of 2 / 6.
    joint = [
        0.2 * (1 / 7) ** 3 * norm.pdf(4, 4, 2 / 6),
        0.8 * (21 / 22) ** 3 * norm.pdf(4, 3.6, 0.8),
    ]
    np.testing.assert_allclose(model.predict_proba(X[:1])[0], np.divide(joint, sum(joint)))


def test_an_outlier_does_not_widen_the_other_classes_bells():
    X, y = np.r_[np.linspace(0, 1, 40), 1000][:, None], np.r_[[0] * 20, [1] * 21]
    variances = NaiveBayes().fit(X, y).factors_[0].variance
    np.testing.assert_allclose(variances, [X[:20].var(), X[20:].var()])
