"""One battery over the lessons that fit a learner on the plane."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.catalog import LESSONS
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.figures.scene import Examples
from mlviz.figures.scene_json import scene_json
from mlviz.frame.plane_settings import PlaneSettings
from mlviz.frame.sources import dataset

SLUGS = [slug for slug, lesson in LESSONS.items() if issubclass(lesson.settings, PlaneSettings)]
VIEWS = [
    pytest.param(slug, {"part": part} if part else {}, id=f"{slug}-{part}")
    for slug in SLUGS
    for settings in [LESSONS[slug].settings]
    for declared in [settings.declared()]
    for part in settings.plane_parts
    or (declared["part"].kind.options if "part" in declared else [""])
]
# These have examples of their own, size them by weight, or show only a chart.
NOT_EDITED = {("neighbors", "classes"), ("neighbors", "svm"), ("prototypes", "storage")}
NOT_EDITED |= {("errors", "costs"), ("errors", "calibration"), ("neural-nets", "backprop")}
every_view = pytest.mark.parametrize(("slug", "part"), VIEWS)


def its(slug, pattern):
    """`regression` has one generator of its own."""
    return "_generated" if slug == "regression" else pattern


def drawn(slug, classes, spots=None):
    """The examples of `regression` are all of one class."""
    if spots is None:
        spots = np.random.default_rng(0).uniform(0.3, 0.7, (len(classes), 2))
    return encode_points(spots, np.array(classes, dtype=np.intp) * (slug != "regression"))


def shown(slug, data=None, **values):
    outcome = mlviz.lesson(slug, data, **values)
    json.dumps(
        [outcome.numbers, scene_json(outcome.view.picture, outcome.settings)], allow_nan=False
    )
    assert outcome.view.finding.endswith((".", "?", "!"))
    return outcome


def test_these_are_the_lessons_on_the_plane():
    assert set(SLUGS) >= {
        *("frontiers", "voronoi", "darts", "neighbors", "choose-k", "prototypes"),
        *("components", "generalization", "overfitting", "features", "more-data"),
    }


@every_view
def test_new_sample_changes_the_examples(slug, part):
    before = shown(slug, its(slug, "moons"), **part)
    (button,) = [each for each in before.view.picture.buttons if each.label == "New sample"]
    after = before.settings.after(button.pick)
    assert not np.array_equal(after.plane.points, before.settings.plane.points)


@every_view
def test_real_data_is_shown_with_its_credit(slug, part):
    outcome = shown(slug, "penguins", **part)
    assert dataset(outcome.settings).credit in outcome.view.notes


@every_view
def test_a_students_table_is_shown(slug, part):
    X = pd.DataFrame(np.random.default_rng(0).normal(50, 9, (60, 3)), columns=["a", "b", "c"])
    table = mlviz.Dataset(X, pd.cut(X["a"] + X["c"], 3, labels=["low", "mid", "high"]).astype(str))
    columns = {"x": "1", "y": "3"} if slug == "regression" else {}
    features = shown(slug, table, **part, **columns).settings.plane.features
    assert {feature.name[-1] for feature in features} == {"a", "c"}


@every_view
@pytest.mark.parametrize("classes", [[], [0], [0, 0], [0, 1], [0, 1, 1], [0, 1] * 6], ids=str)
def test_any_drawing_from_scratch_is_shown_and_can_be_edited(slug, part, classes):
    points = f"{drawn(slug, classes)}.{ALL_ERASED}"
    scene = shown(slug, its(slug, "moons"), points=points, **part).view.picture
    editable = [m for panel in scene.panels for m in panel.marks if isinstance(m, Examples)]
    if (slug, part.get("part")) not in NOT_EDITED:
        assert scene.editor
        assert {len(mark.points) for mark in editable} == {len(classes)}


@pytest.mark.parametrize("slug", SLUGS)
def test_a_drawing_outlasts_size_noise_and_seed_but_not_its_data(slug):
    settings = LESSONS[slug].settings(data=its(slug, "moons"), points=drawn(slug, [0, 1]))
    for change in {"n": 50}, {"noise": 0.45}, {"seed": 7}:
        assert settings.after(change).points == settings.points
    assert settings.after({"data": "penguins"}).points == ""


@pytest.mark.parametrize("slug", SLUGS)
def test_drawn_examples_stay_where_they_are_and_in_sight_beside_another_sample(slug):
    spots = drawn(slug, [0, 1], np.array([(0.01, 0.5), (0.6, 0.5)]))
    settings = LESSONS[slug].settings(data=its(slug, "circles"), points=spots)
    for change in {"noise": 0}, {"noise": 0.5}, {"seed": 7}:
        plane = settings.after(change).plane
        np.testing.assert_array_equal(plane.points[-2:], settings.plane.points[-2:])
        assert plane.bounds[0] <= plane.points[-2, 0]


@every_view
def test_a_table_of_one_class_is_never_told_to_draw_a_second(slug, part):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["a", "b"])
    view = shown(slug, mlviz.Dataset(X, pd.Series(["same"] * 30)), **part).view
    said = " ".join([view.setup, view.finding, *(panel.note for panel in view.picture.panels)])
    assert not re.search("second class|Choose a class|Add examples of", said)
    if re.search("nothing to learn yet|no frontier yet|needs examples of two", said):
        assert "load a table with more" in view.finding


@pytest.mark.parametrize(
    ("slug", "part"),
    [
        ("svm", "kernels"),
        ("neural-nets", "perceptron"),
        ("errors", "classes"),
        ("regression", "degree"),
    ],
)
def test_a_drawing_keeps_its_examples_in_a_part_that_would_have_others(slug, part):
    bare = LESSONS[slug].settings()
    edited = bare.after({"points": drawn(slug, [0, 1])})
    assert not np.array_equal(bare.after({"part": part}).plane.points, bare.plane.points)
    np.testing.assert_array_equal(edited.after({"part": part}).plane.points, edited.plane.points)
