from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from mlviz.data.dataset import Dataset
from mlviz.experiments.pool import at_once
from mlviz.experiments.tables import class_codes
from mlviz.lessons.feature_selection.compute import selection
from mlviz.lessons.feature_selection.compute.planted import planted
from mlviz.lessons.feature_selection.compute.selection import select, split_in_three


def test_the_test_rows_change_the_final_score_and_nothing_else(monkeypatch):
    data = planted("area", 0)
    rows = train, tuning, test = split_in_three(class_codes(data), 0)
    assert sorted([*train, *tuning, *test]) == list(range(len(data.y)))
    honest = select(data, "5-nn", 2, 100, 0, at_once)

    # The split is stratified, so it is held still while the test rows' classes change.
    monkeypatch.setattr(selection, "split_in_three", lambda y, seed: rows)
    X, y, rng = data.X.copy(), data.y.copy(), np.random.default_rng(0)
    X.iloc[test] = rng.uniform(-100, 100, (len(test), 6))
    y.iloc[test] = rng.permutation(y.iloc[test])
    spoiled = select(replace(data, X=X, y=y), "5-nn", 2, 100, 0, at_once)
    assert (spoiled.traces, spoiled.ranking) == (honest.traces, honest.ranking)
    assert spoiled.test_accuracy["forward"] < 0.65 < 0.9 < honest.test_accuracy["forward"]


def test_tuning_and_test_accuracies_are_scikit_learns():
    data = planted("area", 1)
    X, y = data.X.to_numpy(), class_codes(data)
    train, tuning, test = split_in_three(y, 1)

    def accuracy(subset, fitted, held_out):
        model, part = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5)), X[:, list(subset)]
        return model.fit(part[fitted], y[fitted]).score(part[held_out], y[held_out])

    found = select(data, "5-nn", 2, 100, 1, at_once)
    for trace in found.traces.values():
        for node in (node for round in trace.rounds for node in round.tried):
            assert node.accuracy == pytest.approx(accuracy(node.subset, train, tuning))
    for method in "all", "filter", "forward", "backward":
        expected = accuracy(found.kept[method], [*train, *tuning], test)
        assert found.test_accuracy[method] == pytest.approx(expected)


def test_on_pure_noise_tuning_flatters_and_the_test_does_not():
    scores = []
    for seed in range(8):
        X = pd.DataFrame(np.random.default_rng(seed).random((120, 20)))
        found = select(Dataset(X, pd.Series(["a", "b"] * 60)), "1-nn", 2, 40, seed, at_once)
        scores.append([found.traces["forward"].end.accuracy, found.test_accuracy["forward"]])
    tuning, test = np.mean(scores, axis=0)
    assert tuning > 0.63
    assert test == pytest.approx(0.5, abs=0.08)
