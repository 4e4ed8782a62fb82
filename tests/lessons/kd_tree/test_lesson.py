import json

import numpy as np
import pytest
import shapely

import mlviz
from mlviz.data.drawing import encode_points
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Dots, Line
from mlviz.figures.scene_json import scene_json
from mlviz.figures.theme import FOCUS, MUTED

ON_THE_PLANE = ["build", "tree", "grid", "walk"]


def drawing(unit_points):
    points = np.reshape(unit_points, (-1, 2))
    return encode_points(points, np.zeros(len(points), int)) + ".~"


def marks(outcome, kind, color):
    plane = outcome.view.picture.panels[0]
    return [mark for mark in plane.marks if isinstance(mark, kind) and mark.color == color]


@pytest.mark.parametrize("part", ["tree", "grid", "walk"])
def test_the_picture_marks_the_nearest_example_and_rings_as_many_as_it_says(part):
    outcome = mlviz.lesson("kd-tree", part=part, query_x=2, query_y=1)
    points = outcome.result.plane.points
    nearest = points[np.linalg.norm(points - (2, 1), axis=1).argmin()]
    assert np.array_equal(marks(outcome, Dots, FOCUS)[0].points, [nearest])
    (rings,) = (m for m in outcome.view.picture.panels[0].marks if getattr(m, "hollow", False))
    assert f"with {len(rings.points)} distances" in outcome.view.finding


def test_the_gray_cells_hold_the_unmeasured_examples_and_miss_the_circle():
    outcome = mlviz.lesson("kd-tree")
    (pruned,), circle = marks(outcome, Area, MUTED), marks(outcome, Line, FOCUS)[0]
    gray = shapely.union_all(shapely.get_parts(pruned.shape))
    inside = shapely.contains_xy(gray, outcome.result.plane.points).sum()
    assert inside == 48 - outcome.numbers["distances"]["tree"]
    assert not gray.intersects(circle.shape)


def test_forty_eight_examples_are_halved_four_times():
    numbers = mlviz.lesson("kd-tree", part="build").numbers
    assert (numbers["splits"], numbers["leaves"], numbers["depth"]) == (15, 16, 4)


@pytest.mark.parametrize("part", ON_THE_PLANE)
@pytest.mark.parametrize(
    "points",
    [[], [0, 0], [0, 0, 1, 1], [0.5, 0.5] * 6, [(i / 6, 1) for i in range(7)]],
    ids=["none", "one", "two", "one spot", "along the edge"],
)
def test_every_step_of_an_odd_drawing_shows(part, points):
    values = {"part": part, "points": drawing(points), "query_x": 0, "query_y": 0}
    stepper = mlviz.lesson("kd-tree", **values).view.picture.stepper
    for step in stepper.values if stepper else [0]:
        outcome = mlviz.lesson("kd-tree", **values, step=step)
        json.dumps(scene_json(outcome.view.picture, outcome.settings), allow_nan=False)
        assert outcome.view.finding.endswith(".")
        assert len(set(outcome.numbers.get("nearest", {}).values())) <= 1


def test_too_many_examples_get_a_sentence():
    with pytest.raises(InputError, match="at most 400"):
        mlviz.lesson("kd-tree", points=drawing(np.zeros((401, 2))))


@pytest.mark.parametrize("part", ON_THE_PLANE)
def test_new_sample_moves_the_layouts_examples_and_keeps_a_drawn_one(part):
    before = mlviz.lesson("kd-tree", part=part, points="MzJmQ")
    button = before.view.picture.buttons[0]
    after = mlviz.lesson("kd-tree", part=part, points="MzJmQ", **button.pick)
    same = (before.result.plane.points == after.result.plane.points).all(axis=1)
    assert (button.label, same.tolist()) == ("New sample", [False] * 48 + [True])


def test_a_drawing_from_scratch_offers_no_new_sample():
    buttons = mlviz.lesson("kd-tree", points=drawing([0, 0])).view.picture.buttons
    assert [button.label for button in buttons] == ["To the start", "To the end"]
