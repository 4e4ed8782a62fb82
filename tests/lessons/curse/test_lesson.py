import json
import math

import pytest

import mlviz
from mlviz.figures.scene import Area, Dots
from mlviz.figures.scene_json import scene_json
from mlviz.lessons.curse.settings import PARTS
from mlviz.lessons.curse.volumes import share_text


def panel(id, **settings):
    return next(p for p in mlviz.lesson("curse", **settings).view.picture.panels if p.id == id)


def shapes(id, **settings):
    return [mark.shape for mark in panel(id, **settings).marks if isinstance(mark, Area)]


@pytest.mark.parametrize(
    ("d", "mean", "sd", "skin", "ball", "face"),
    [
        (2, 1.2533, 0.6551, 0.0975, -0.1049, pytest.approx(0.06, abs=0.02)),
        (3, 1.5958, 0.6734, 0.1426, -0.2810, pytest.approx(0.29, abs=0.04)),
        (10, 3.0843, 0.6978, 0.4013, -2.6037, 1.0),
        (1000, 31.6149, 0.7070, 1.0, -1186.54, 1.0),
    ],
)
def test_the_default_part_gives_the_reference_numbers(d, mean, sd, skin, ball, face):
    numbers = mlviz.lesson("curse", d=d).numbers
    assert numbers["shell_mean"] == pytest.approx(mean, abs=5e-5)
    assert numbers["shell_sd"] == pytest.approx(sd, abs=5e-5)
    assert numbers["skin_fraction"] == pytest.approx(skin, abs=5e-5)
    assert round(numbers["ball_in_cube_log10"], 2 if d == 1000 else 4) == ball
    assert numbers["closer_to_face"] == face


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("part", PARTS)
@pytest.mark.parametrize("d", [1, 37, 1000])
def test_every_part_marks_its_d_on_a_curve_at_the_ends_and_between_stops(part, d):
    outcome = mlviz.lesson("curse", part=part, d=d)
    scene = outcome.view.picture
    json.dumps([outcome.numbers, scene_json(scene, outcome.settings)], allow_nan=False)
    [marker] = [mark for mark in scene.panels[-1].marks if isinstance(mark, Dots)]
    assert marker.points[0, 0] == pytest.approx(math.log10(d))
    assert d in scene.stepper.values


def test_the_ties_are_marked_on_a_log_axis_whose_ticks_say_so():
    curve = panel("curve", part="grid", d=50)
    [marker] = [mark for mark in curve.marks if isinstance(mark, Dots)]
    assert curve.axes[1].ticks[marker.points[0, 1]] == "100"


@pytest.mark.parametrize(("d", "share"), [(1, 1), (2, math.pi / 4), (3, math.pi / 6)])
def test_the_ball_is_drawn_with_its_share_of_the_volume_as_area(d, share):
    cube, ball = shapes("volume", part="ball", d=d)
    assert (ball & cube).area / cube.area == pytest.approx(share, rel=1e-3)


def test_the_slice_reaches_the_cubes_true_corners():
    cube, ball = shapes("slice", part="ball", d=9)
    assert math.hypot(*cube.bounds[2:]) / ball.bounds[2] == pytest.approx(math.hypot(*[1] * 9))


def test_the_skin_and_the_covered_inputs_are_drawn_with_their_shares_as_area():
    skin, pulp = shapes("volume", part="orange", d=10)
    assert skin.area / (skin.area + pulp.area) == pytest.approx(0.4013, abs=1e-4)
    space, covered, *_ = shapes("covered", part="coverage", d=12)
    assert covered.area / space.area == pytest.approx(1000 / 4096)


def test_the_histogram_has_the_area_of_a_density():
    [bars] = shapes("distances", d=1000)
    assert bars.area == pytest.approx(1)


@pytest.mark.parametrize(
    ("log10", "text"),
    [(0, "100%"), (-2.6037, "0.25%"), (-5.0001, "1.0 × 10⁻⁵"), (-1186.54, "2.9 × 10⁻¹¹⁸⁷")],
)
def test_shares_are_worded_even_where_a_float_would_underflow(log10, text):
    assert share_text(log10) == text
