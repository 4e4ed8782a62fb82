import json

import numpy as np
import pytest

import mlviz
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
    assert ("training" if len(set(classes)) == 2 else "both A and B") in outcome.view.finding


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
