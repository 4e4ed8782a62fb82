import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.naive_bayes import GaussianNB

from mlviz.data.bundled import bundled
from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.learners.registry import LEARNERS
from mlviz.lessons.learning_curves.compute import curves
from mlviz.lessons.learning_curves.compute.curves import Curves


def two_runs(a, b):
    return Curves((10, 100, 1000, 10000), {"a": np.array([a, a]), "b": np.array([b, b])})


def test_bars_are_two_standard_errors():
    values = np.random.default_rng(0).random((9, 3))
    assert Curves((1, 2, 3), {"a": values}).margin("a") == pytest.approx(2 * stats.sem(values))


def test_a_lead_is_a_paired_t_test_at_five_percent():
    rng = np.random.default_rng(0)
    a = rng.random((4, 40))
    b = a - rng.normal(0.012, 0.01, a.shape)
    leads = Curves(tuple(range(40)), {"a": a, "b": b}).leads("a")
    assert 0 < leads.sum() < 40
    assert leads.tolist() == (stats.ttest_rel(a, b, alternative="greater").pvalue < 0.025).tolist()


def test_the_crossover_is_the_last_crossing_on_a_log_axis():
    crossing = two_runs([0.5, 0.7, 0.7, 0.7], [0.6, 0.6, 1.0, 1.0])
    assert crossing.crossover("a", "b") == pytest.approx(10**2.25)


@pytest.mark.parametrize("b", [[0.8] * 4, [0.6] * 4, [0.7] * 4, [0.6, 0.8, 0.8, 0.6]])
def test_there_is_no_crossover_unless_one_passes_the_other_for_good(b):
    assert two_runs([0.7] * 4, b).crossover("a", "b") is None


def test_a_curve_equals_scikit_learns_on_the_same_rows():
    wine = bundled("wine")
    trials = curves.table_trials(wine, 2, seed=0)
    measured = curves.measure(["majority", "naive-bayes"], trials, partial=id)
    assert measured.sizes == (10, 20, 50, 125)
    X, y = wine.X.to_numpy(), wine.y.to_numpy()
    for trial, accuracy in zip(trials, measured.accuracy["naive-bayes"], strict=True):
        assert sorted([*trial.train, *trial.test]) == list(range(178))
        for size, ours in zip(measured.sizes[2:], accuracy[2:], strict=True):
            model = GaussianNB().fit(X[trial.train[:size]], y[trial.train[:size]])
            assert ours == model.score(X[trial.test], y[trial.test])


@pytest.mark.parametrize("id", LEARNERS)
def test_every_learner_copes_with_one_class_and_with_fewer_examples_than_k(id):
    X = pd.DataFrame({"x": [0.0, 0, 1, 0, 0, 1], "same": 1, "word": list("ppqppq")})
    y = np.array([0, 0, 1, 0, 0, 1])
    trial = curves.Trial(X, y, np.arange(3), np.arange(3, 6), Dataset(X, pd.Series(y)))
    assert curves.score(id, trial, 2)[0] == pytest.approx(2 / 3)
    assert curves.score(id, trial, 3)[0] >= 2 / 3


def test_a_table_with_nothing_to_test_on_is_refused():
    with pytest.raises(InputError, match="too few rows"):
        curves.table_trials(Dataset(pd.DataFrame({"x": [1, 2]}), pd.Series(["a", "b"])), 1, 0)
