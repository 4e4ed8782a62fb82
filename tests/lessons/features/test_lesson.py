import json
import re

import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.data.bundled import bundled
from mlviz.data.drawing import encode_points
from mlviz.errors import InputError
from mlviz.figures.scene_json import scene_json


def drawing(unit_points, classes):
    return encode_points(np.reshape(unit_points, (-1, 2)), np.array(classes, int)) + ".~"


@pytest.mark.parametrize("values", [{}, {"lift": 0}, {"features": ""}, {"part": "rank"}], ids=str)
@pytest.mark.parametrize(
    ("points", "classes"),
    [([], []), ([0, 0], [1]), ([0, 0, 1, 1], [0, 1]), ([0.5] * 4, [0, 1])],
    ids=["none", "one class", "two corners", "one spot"],
)
def test_an_odd_drawing_shows(values, points, classes):
    outcome = mlviz.lesson("features", points=drawing(points, classes), **values)
    json.dumps(
        [outcome.numbers, scene_json(outcome.view.picture, outcome.settings)], allow_nan=False
    )
    assert ("training" if len(set(classes)) == 2 else "two classes") in outcome.view.finding


def test_too_many_examples_get_a_sentence():
    with pytest.raises(InputError, match="at most 600"):
        mlviz.lesson("features", points=drawing(np.zeros((601, 2)), [0] * 601))


def test_the_ranking_rediscovers_the_product_and_a_poor_candidate_does_not_help():
    first, last = (mlviz.lesson("features", "xor", part="rank", step=s).numbers for s in (1, 121))
    assert (first["picked"], first["gain"]["x × y"]) == ("x × y", pytest.approx(1, abs=0.02))
    assert last["accuracy"]["with_picked"] < 0.75


def test_the_finding_says_whether_the_ranking_worked():
    assert "fails" in mlviz.lesson("features", part="xor").view.finding
    assert "at the top" in mlviz.lesson("features", part="xor", concept="and").view.finding


def healthy_in_the_middle(rows=800):
    """Features of very unlike size, far from the origin, with the commonest class in an ellipse."""
    unit = np.random.default_rng(0).uniform(-1, 1, (rows, 2))
    X = pd.DataFrame(unit * (4000, 0.002) + (9000, -0.05), columns=["mass", "charge"])
    outside = np.where(unit[:, 0] > 0, "heavy", "light")
    return mlviz.Dataset(X, pd.Series(np.where(np.hypot(*unit.T) < 0.8, "healthy", outside)))


def test_on_a_table_the_radius_weighs_both_features_alike_whatever_their_units():
    outcome = mlviz.lesson("features", healthy_in_the_middle())
    assert outcome.numbers["examples"] == 400
    assert outcome.numbers["accuracy"]["linear"] < 0.7
    assert outcome.numbers["accuracy"]["with_features"] > 0.96
    assert "healthy and the rest" in " ".join(outcome.view.notes)
    ranked = mlviz.lesson("features", healthy_in_the_middle(), part="rank")
    assert ranked.numbers["picked"] in ("radius", "x² + y²")


def test_the_axes_keep_the_tables_units_and_the_note_turns_them_into_x_and_y():
    table = healthy_in_the_middle(100)
    outcome = mlviz.lesson("features", table, x="mass", y="charge")
    axes, points = outcome.view.picture.panels[0].axes, outcome.settings.plane.points
    assert [axis.title for axis in axes] == ["mass → x", "charge → y"]
    stated = re.findall(r"\((\w+) (. [\d,.]+)\) / ([\d,.]*\d)", outcome.view.notes[0])
    for axis, drawn, (name, *numbers) in zip(axes, points.T, stated, strict=True):
        values = axis.low + axis.span * drawn
        assert np.isclose(values[:, None], table.X[name], rtol=1e-12).any(axis=1).all()
        shift, span = (float(re.sub("[ ,]", "", n).replace("−", "-")) for n in numbers)
        assert (values + shift) / span == pytest.approx(drawn, abs=0.02)


def test_a_cut_through_a_real_feature_is_named_in_its_own_units():
    X = pd.DataFrame({"mass": [3000, 3100, 5000, 5100] * 5, "age": np.arange(20) / 7})
    table = mlviz.Dataset(X, pd.Series(np.where(X.mass > 4000, "big", "small")))
    panel = mlviz.lesson("features", table, part="rank").view.picture.panels[0]
    assert panel.title == "Is mass above 4,050?"


@pytest.mark.parametrize("part", ["lift", "rank"])
def test_real_data_is_credited_and_a_table_too_small_to_test_on_says_so(part):
    assert bundled("penguins").credit in mlviz.lesson("features", "penguins", part=part).view.notes
    X = pd.DataFrame({"width": [0.5, 1.5], "height": [2.5, 2.5]})
    tiny = mlviz.lesson("features", mlviz.Dataset(X, pd.Series(["yes", "no"])), part=part)
    assert "training" in tiny.view.finding
