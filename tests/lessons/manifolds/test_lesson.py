import json

import numpy as np
import pytest

import mlviz
from mlviz.figures.scene import Dots
from mlviz.figures.scene_json import scene_json


def test_every_dot_lies_at_its_true_distance_in_the_slice_of_its_class():
    outcome = mlviz.lesson("manifolds", part="distances", example=100)
    for panel in outcome.view.picture.panels:
        images = outcome.result.value[panel.id]
        dots = [mark for mark in panel.marks if isinstance(mark, Dots) and mark.picks]
        x, y = np.vstack([mark.points for mark in dots]).T
        others = [pick["example"] for mark in dots for pick in mark.picks]
        assert sorted([*others, 100]) == list(range(1797))
        true = np.linalg.norm(images.pixels[others] - images.pixels[100], axis=1)
        assert np.allclose(np.hypot(x, y), true)
        assert np.array_equal(np.degrees(np.arctan2(x, y)) % 360 // 36, images.classes[others])
        assert outcome.numbers["nearest_distance"][panel.id] == true.min()


@pytest.mark.parametrize("example", [0, 1796])
def test_the_button_leads_to_a_digit_whose_nearest_neighbor_is_of_another_class(example):
    button = mlviz.lesson("manifolds", example=example).view.picture.buttons[1]
    images = mlviz.lesson("manifolds").result.value["digits"]
    wrong = button.pick["example"]
    assert images.classes[images.neighbors(wrong, 1)[0]] != images.classes[wrong]


def test_the_path_follows_the_sheet_until_it_can_take_a_shortcut():
    good, bad = (mlviz.lesson("manifolds", part="roll", k=k).numbers["path"] for k in (7, 25))
    assert good["along_links"] == pytest.approx(good["along_sheet"], rel=0.15)
    assert bad["straight"] <= bad["along_links"] < bad["along_sheet"] / 2


@pytest.mark.parametrize("end", [0, 499])
def test_links_in_pieces_still_give_a_map_and_a_path(end):
    outcome = mlviz.lesson("manifolds", part="roll", k=2, end=end, unroll=1)
    json.dumps(scene_json(outcome.view.picture, outcome.settings), allow_nan=False)
    assert f"{outcome.numbers['pieces']} pieces" in outcome.view.finding
    assert outcome.numbers["path"]["straight"] > 0
