import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.impute import SimpleImputer
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from mlviz.data.bundled import bundled
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.experiments import cross_validation as cv
from mlviz.experiments.pool import listening
from mlviz.experiments.tables import Coded, class_codes
from mlviz.learners.registry import LEARNERS, learner_for


def test_a_class_rarer_than_the_folds_is_tested_once_a_repeat_and_named(case):
    X, y = case("cv_rare_class")
    data = Dataset(pd.DataFrame(X), pd.Series(y))
    score = cv.cross_validate({"t": data}, ["1-nn"], 2, 0)["t"]["1-nn"]
    assert score.tested.shape == (2, 10)
    assert score.tested.sum(axis=1).tolist() == [13, 13]
    assert score.right.sum(axis=1).max() <= 12
    assert f'folds: "{data.y.value_counts().idxmin()}" (1)' in cv.rare_class_note(data)
    assert cv.rare_class_note(bundled("iris")) == ""


def test_counts_from_a_sample_say_so():
    data = Dataset(pd.DataFrame({"x": range(26)}), pd.Series(list("a" * 20 + "bbbccc")))
    assert cv.rare_class_note(data, 26) == (
        'Some classes have fewer rows than the 10 folds: "b" (3), "c" (3). '
        "Every row is still tested once in each repeat."
    )
    assert cv.rare_class_note(data, 260).startswith("In the sample, some classes have fewer")


def test_folds_share_out_every_class_evenly_and_differ_between_repeats():
    y = class_codes(bundled("tumor"))
    counts = pd.crosstab(y, cv.assign_folds(y, 0, 0)).to_numpy()
    assert np.ptp(counts, axis=1).max() == np.ptp(counts.sum(axis=0)) == 1
    assert (cv.assign_folds(y, 0, 0) != cv.assign_folds(y, 0, 1)).mean() > 0.7


def test_accuracy_equals_scikit_learns_on_the_same_folds():
    wine = bundled("wine")
    folds = PredefinedSplit(cv.assign_folds(class_codes(wine), 3, 0))
    expected = (cross_val_predict(GaussianNB(), wine.X, wine.y, cv=folds) == wine.y).mean()
    assert cv.cross_validate({"w": wine}, ["naive-bayes"], 1, 3)["w"]["naive-bayes"].accuracy == (
        expected
    )


def test_nothing_is_fitted_outside_its_fold(monkeypatch):
    y, models = np.arange(40) % 2, []
    held_out = cv.assign_folds(y, 0, 0) == 4
    x = np.random.default_rng(0).random(40)
    x[np.flatnonzero(~held_out)[:3]] = np.nan
    x[held_out] = 1e6
    X = pd.DataFrame({"x": x, "word": np.where(held_out, "unseen", "seen")})
    monkeypatch.setattr(cv, "learner_for", lambda *a: models.append(learner_for(*a)) or models[-1])
    for id in ("logistic", "1-nn", "naive-bayes"):
        cv.score_fold(Coded.of(Dataset(X, pd.Series(y))), id, 0, 0, 4)
    prepare, knn, bayes = models[0][0], models[1], models[2]
    median = SimpleImputer(strategy="median").fit(x[~held_out, None]).statistics_[0]
    assert prepare.typical_[0] == knn.space_.typical[0] == median
    span = np.nanmax(x[~held_out]) - np.nanmin(x)
    assert prepare.scaling_.span[0] == knn.space_.scaling.span[0] == span
    assert bayes.factors_[0].mean.max() < 1
    assert {model.columns_[1].values for model in (prepare, knn, bayes)} == {("seen",)}


def test_the_interval_is_the_plain_t_interval_widened_for_shared_rows():
    right = np.random.default_rng(0).integers(50, 90, (5, 10))
    shares = right.ravel() / 100
    error = stats.sem(shares) * np.sqrt(1 + 50 * 100 / 900)
    expected = stats.t.interval(0.95, 49, shares.mean(), error)
    assert cv.Score(right, np.full((5, 10), 100)).interval == pytest.approx(expected)


def test_a_few_rows_all_right_still_leave_doubt_however_many_the_repeats():
    tested = np.tile([2] * 4 + [1] * 6, (5, 1))
    expected = stats.binomtest(14, 14).proportion_ci(method="wilson")
    assert cv.Score(tested, tested).interval == pytest.approx(tuple(expected))


def test_the_quick_learner_comes_in_first_and_only_in_whole_repeats():
    seen = []
    with listening(lambda done, so_far: so_far and seen.append(so_far()["i"])):
        cv.cross_validate({"i": bundled("iris")}, ["svm", "naive-bayes"], 1, 0, lambda s: s)
    assert {tuple(scores) for scores in seen} - {()} == {("naive-bayes",)}
    assert {score.tested.sum() for scores in seen for score in scores.values()} == {150}


@pytest.mark.parametrize("id", LEARNERS)
def test_every_learner_copes_with_a_fold_that_takes_a_whole_class(id):
    data = Dataset(pd.DataFrame({"x": [0, 1, 2, 9], "gap": np.nan}), pd.Series(list("aabc")))
    assert cv.score_fold(Coded.of(data), id, 0, 0, 3)[:2] == (0, 1)


def test_three_rows_are_refused():
    data = Dataset(pd.DataFrame({"x": [1, 2, 3]}), pd.Series(list("aab")))
    with pytest.raises(InputError, match="at least 4"):
        cv.cross_validate({"t": data}, ["tree"], 1, 0)


def test_one_rare_class_is_named_in_the_singular():
    data = Dataset(pd.DataFrame({"x": range(23)}), pd.Series(["a"] * 20 + ["b"] * 3))
    assert cv.rare_class_note(data).startswith(
        'One class has fewer rows than the 10 folds: "b" (3)'
    )
