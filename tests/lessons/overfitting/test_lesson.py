import json

import numpy as np
import pandas as pd
import pytest
import shapely
from sklearn.tree import DecisionTreeClassifier

import mlviz
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import encode_points
from mlviz.figures.scene_json import scene_json
from mlviz.lessons.overfitting.settings import Settings

SPOTS = np.random.default_rng(0).random((900, 2))


def drawing(classes, spots=SPOTS):
    return encode_points(spots[: len(classes)], np.array(classes, dtype=int)) + ".~"


def outcome(**settings):
    return mlviz.lesson("overfitting", **settings)


@pytest.mark.parametrize("part", ["size", "penalty", "chi-square", "cross-validation"])
def test_a_click_on_a_column_gives_that_columns_tree(part):
    first = outcome(part=part, n=50)
    columns = [m for m in first.view.picture.panels[0].marks if getattr(m, "name", "")]
    picks = {place: column.pick for place, column in enumerate(columns) if column.pick}
    assert len(picks) > 1
    for place, pick in picks.items():
        assert outcome(part=part, n=50, **pick).result.picked == place


@pytest.mark.parametrize(
    "settings",
    [
        {"leaves": 7},
        {"part": "penalty", "penalty": 0.0137},
        {"part": "chi-square", "level": 5e-324},
        {"part": "chi-square", "level": 0},
        {"part": "choices", "choices": 3},
        {"part": "choices", "data": "xor", "n": 20, "noise": 0},
        {"part": "memorizer", "seen": 2},
    ],
)
def test_values_between_stops_and_at_the_ends_show(settings):
    shown = outcome(**settings)
    assert json.dumps(scene_json(shown.view.picture, shown.settings), allow_nan=False)
    stepper = shown.view.picture.stepper
    assert shown.numbers.get("choices", getattr(shown.settings, stepper.setting)) in stepper.values


def test_the_memorizer_has_a_term_for_each_positive_and_errs_on_the_other_positives():
    numbers = outcome(part="memorizer", seen=100).numbers
    assert numbers["terms"]["memorizer"] == 50
    assert numbers["test_error"]["memorizer"] == (128 - 50) / (256 - 100)


def test_a_tables_labels_are_never_flipped():
    table = Dataset(pd.DataFrame(SPOTS[:90], columns=["a", "b"]), pd.Series(SPOTS[:90, 0] > 0.5))
    shown = outcome(data=table, x="1", y="2", noise=0.5)
    rows = shown.settings.plane.table()
    assert (rows["class"] == (rows["a"] > 0.5).astype(str)).all()
    assert shown.numbers["full_leaves"] == 2


def test_a_drawing_is_tested_on_every_third_example_of_each_class():
    shown = outcome(points=drawing([0, 1] * 30), leaves=5)
    X, y = shown.settings.plane.points, shown.settings.plane.classes
    held = np.arange(60) % 6 >= 4
    tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=5, random_state=0)
    right = tree.fit(X[~held], y[~held]).score(X[held], y[held])
    assert shown.numbers["test_error"] == pytest.approx(1 - right)
    assert np.array_equal(shown.view.picture.panels[1].marks[-1].points, X[held])


def test_tiles_of_many_classes_are_drawn_as_they_are_scored():
    shown = outcome(part="choices", data="iris")
    plane, regions = shown.settings.plane, shown.result.regions
    own = [regions[c] for c in plane.test_classes]
    # Iris is measured in whole millimeters, so a test example may lie on a cut.
    at_least = 1 - shapely.intersects_xy(own, *plane.test_points.T).mean()
    at_most = 1 - shapely.contains_xy(own, *plane.test_points.T).mean()
    assert len(regions) == 3
    assert at_least - 1e-9 <= shown.numbers["test_error"] <= at_most + 1e-9


def test_searches_on_real_data_train_on_resamples_and_say_so():
    shown = outcome(part="search", data="iris")
    plane = shown.settings.plane
    rows = {(*point, c) for point, c in zip(plane.points, plane.classes, strict=True)}
    for points, classes in shown.result.samples:
        assert {(*point, c) for point, c in zip(points, classes, strict=True)} < rows
        assert sorted(classes) == sorted(plane.classes)
    assert len({points.tobytes() for points, _ in shown.result.samples}) == 25
    assert "bootstrap" in shown.view.notes[0]


@pytest.mark.parametrize("part", Settings.plane_parts)
@pytest.mark.parametrize(
    ("points", "advice"),
    [
        (drawing([]), "Click to add"),
        (drawing([1, 1, 1, 1]), "second class"),
        (drawing([0, 1]), "at least three"),
        (drawing([0, 0, 0, 1]), ""),
        (drawing([0, 1] * 4, np.full((8, 2), 0.5)), ""),
    ],
    ids=["cleared", "one class", "two points", "four points", "duplicates"],
)
def test_a_small_drawing_gets_a_result_or_advice(part, points, advice):
    shown = outcome(part=part, points=points)
    assert json.dumps(scene_json(shown.view.picture, shown.settings), allow_nan=False)
    assert shown.view.picture.editor
    assert ("examples" in shown.numbers) == bool(advice)
    assert advice in shown.view.finding
