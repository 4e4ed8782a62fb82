import numpy as np
import pytest
import shapely

import mlviz
from mlviz.figures.scene import Area
from mlviz.figures.theme import CLASS_COLORS, SAMPLE
from mlviz.lessons.neural_nets import LESSON
from tests.lessons.steps import drawing


def nets(**settings):
    return mlviz.lesson("neural-nets", **settings)


def test_the_preset_learns_the_spirals():
    assert nets(**LESSON.presets[0].settings).numbers["test_accuracy"] > 0.98


@pytest.mark.parametrize(
    "settings", [{}, {"data": "moons", "classes": 4, "layers": 2}, {"data": "wine"}]
)
def test_the_frontier_drawn_has_the_accuracy_that_is_stated(settings):
    outcome = nets(**settings)
    plane, marks = outcome.settings.plane, outcome.view.picture.panels[1].marks
    regions = {CLASS_COLORS.index(m.color): m.shape for m in marks if isinstance(m, Area)}
    right = sum(
        shapely.contains_xy(shape, plane.test_points[plane.test_classes == c]).sum()
        for c, shape in regions.items()
    )
    assert right / len(plane.test_points) == pytest.approx(
        outcome.numbers["test_accuracy"], abs=0.02
    )


def test_a_units_small_picture_is_tinted_where_it_answers_high():
    outcome = nets(layers=2)
    plane, result, marks = (
        outcome.settings.plane,
        outcome.result,
        outcome.view.picture.panels[0].marks,
    )
    above_zero = [m.shape for m in marks if isinstance(m, Area) and m.color == SAMPLE][2]
    shares = np.random.default_rng(0).random((500, 2))
    values = result.network.forward(result.state.numbers, plane.box.from_unit(shares).T)
    for frame in (m for m in marks if isinstance(m, Area) and m.pick):
        layer, unit = map(int, frame.pick["unit"].split("."))
        low, high = np.reshape(frame.shape.bounds, (2, 2))
        tinted = shapely.contains_xy(above_zero, low + shares * (high - low))
        assert np.mean(tinted == (values[layer][unit - 1] > 0)) > 0.97


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"epoch": 0}, "With its random first weights"),
        ({"layers": 0}, "can only be straight."),
        ({"activation": "none"}, "stay straight"),
        ({"units1": 1}, "parallel lines."),
        ({"unit": "1.2"}, "so its bands are straight."),
        ({"unit": "2.1", "layers": 2}, "of the layer before."),
        ({"unit": "2.1"}, "After 100 epochs"),
        ({"part": "perceptron", "mistakes": 0}, "start at zero"),
        ({"part": "perceptron"}, "in the end it must find one."),
        ({"part": "perceptron", "mistakes": 100}, "and so it stops."),
        ({"part": "perceptron", "data": "xor"}, "it will never stop."),
        ({"part": "backprop", "stage": 1}, "(−0.4) × (−1.0) + (−0.2) × 0.8 + (−0.5) = −0.26"),
        ({"part": "backprop", "stage": 6}, "loss falls"),
    ],
)
def test_each_branch_of_the_words(settings, words):
    assert words in nets(**settings).view.finding


@pytest.mark.parametrize("part", ["perceptron", "backprop"])
def test_a_drawing_of_three_classes_follows_to_a_part_that_has_two(part):
    moved = LESSON.settings(classes=3, points=drawing((0.2, 0.2, 2))).after({"part": part})
    assert any(note.startswith("Two classes") for note in nets(**moved.link()).view.notes)
