import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import encode_points
from mlviz.errors import InputError
from mlviz.figures.scene import Dots
from mlviz.figures.scene_json import scene_json
from mlviz.figures.theme import FOCUS
from mlviz.frame.plane_settings import PlaneSettings
from mlviz.lessons.choose_k.settings import Settings


def drawn(classes):
    return encode_points(np.random.default_rng(0).random((len(classes), 2)), np.array(classes, int))


def everything_shown(**settings):
    outcome = mlviz.lesson("choose-k", **settings)
    view = outcome.view
    picture = scene_json(view.picture, outcome.settings)
    return json.dumps([outcome.numbers, picture, view.setup, view.finding, view.notes])


def test_nothing_shown_depends_on_the_test_error_until_you_commit(monkeypatch):
    hidden, opened = everything_shown(), everything_shown(chosen=5)
    plane = PlaneSettings.base_plane(Settings())
    relabeled = replace(plane, test_classes=1 - plane.test_classes)
    monkeypatch.setattr(PlaneSettings, "base_plane", lambda settings: relabeled)
    assert everything_shown() == hidden
    assert everything_shown(chosen=5) != opened


@pytest.mark.parametrize("chosen", [1, 5, 7])
def test_the_finding_compares_your_k_with_the_tuning_sets_and_the_best(chosen):
    outcome = mlviz.lesson("choose-k", chosen=chosen)
    numbers = outcome.numbers
    test, tuning = (
        dict(zip(numbers["ks"], numbers[name], strict=True))
        for name in ("test_error", "tuning_error")
    )
    assert tuning[numbers["tuned_k"]] == min(tuning.values())
    assert test[numbers["best_k"]] == min(test.values())
    for k in chosen, numbers["tuned_k"], numbers["best_k"]:
        assert f"k = {k}" in outcome.view.finding
        assert f"{test[k]:.1%}" in outcome.view.finding


def test_the_crosses_are_the_tuning_error():
    outcome = mlviz.lesson("choose-k", k=3, tuning=50)
    marks = outcome.view.picture.panels[1].marks
    (crosses,) = (mark for mark in marks if isinstance(mark, Dots) and mark.color == FOCUS)
    assert len(crosses.points) / 50 == outcome.numbers["tuning_error"][1]


def test_other_examples_hide_the_test_error_again_but_another_k_does_not():
    committed = Settings().after({"chosen": "5"})
    assert committed.after({"k": 9}).chosen == 5
    for change in {"seed": 1}, {"n": 30}, {"tuning": 10}, {"data": "iris"}, {"points": drawn([0])}:
        assert committed.after(change).chosen == 0


def test_k_stops_at_the_training_examples():
    outcome = mlviz.lesson("choose-k", n=4, k=99, chosen=99)
    assert (outcome.numbers["ks"], outcome.numbers["chosen_k"]) == ([1, 3], 3)
    assert outcome.view.picture.panels[1].title == "k = 3"


@pytest.mark.parametrize(
    ("a", "b", "classes"),
    [
        (np.arange(12) * 1e9, np.arange(12) % 5 * 1e-6, "xy" * 6),
        (np.ones(12), np.ones(12), "xy" * 6),
        (np.arange(12.0), np.ones(12), "x" * 12),
    ],
    ids=["scales", "duplicates", "one class"],
)
def test_an_odd_table_is_split_three_ways(a, b, classes):
    table = Dataset(pd.DataFrame({"a": a, "b": b}), pd.Series(list(classes)))
    numbers = json.loads(everything_shown(data=table, chosen=1))[0]
    assert [numbers[f"{name}_examples"] for name in ("train", "tuning", "test")] == [6, 3, 3]


def test_a_table_too_small_to_split_gets_a_sentence():
    table = Dataset(pd.DataFrame({"a": [1.0, 2, 3], "b": [3.0, 1, 2]}), pd.Series(list("xyx")))
    with pytest.raises(InputError, match="too few rows"):
        mlviz.lesson("choose-k", table)


def test_an_example_drawn_on_real_data_joins_the_training_set_alone():
    before, after = (Settings(data="iris", points=points).sets for points in ("", drawn([2])))
    assert np.array_equal(after.plane.points[:-1], before.plane.points)
    assert np.array_equal(after.tuning_points, before.tuning_points)
    assert np.array_equal(after.plane.test_points, before.plane.test_points)


@pytest.mark.parametrize(
    ("classes", "words"),
    [
        ([], "Click to add"),
        ([0] * 5, "second class"),
        ([0, 1] * 3, "at least four"),
        ([0, 0, 0, 0, 1], "Your k = 1 has a test error"),
    ],
)
def test_a_small_drawing_gets_a_result_or_advice(classes, words):
    assert words in json.loads(everything_shown(points=drawn(classes) + ".~", chosen=1))[3]


@pytest.mark.parametrize(("chosen", "answered"), [(0, 0), (9, 1000)])
def test_no_test_example_is_answered_before_a_k_is_committed_to(chosen, answered):
    fits = mlviz.lesson("choose-k", chosen=chosen).result.fits
    assert {len(fit.test_predictions) for fit in fits.values()} == {answered}
