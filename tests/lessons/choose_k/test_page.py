import numpy as np
import pytest

from mlviz.data.box import Box
from mlviz.data.drawing import encode_points
from mlviz.lessons.choose_k import Settings


def test_picking_a_k_and_committing_opens_the_test_error(visitor):
    visitor.turn_to("choose-k").click(2.5 / 11, 0.5, "errors")
    assert visitor.link == {"k": "5"}
    assert "test" not in visitor.panel("knn").get_attribute("aria-label")

    visitor.press("Commit to k = 5")
    assert visitor.finding.startswith("Your k = 5 has a test error of")
    assert "test" in visitor.panel("knn").get_attribute("aria-label")

    visitor.press("New sample")
    assert visitor.link == {"k": "5", "seed": "1"}
    assert "test" not in visitor.finding


def test_a_drawn_example_hides_the_test_error_again(visitor):
    visitor.turn_to("choose-k?chosen=5").click(0.05, 0.05, "knn")
    assert set(visitor.link) == {"points"}
    assert visitor.panel("knn").get_attribute("data-fitted") == "121"
    assert "test" not in visitor.finding


def test_an_example_lands_under_the_pointer_though_the_empty_sides_are_cut_off(visitor):
    visitor.turn_to("choose-k?noise=0.1").click(0.1, 0.1, "knn")
    plane = Settings(**visitor.link).plane
    left, bottom, right, top = plane.bounds
    assert right < 3
    wanted = left + 0.1 * (right - left), top - 0.1 * (top - bottom)
    assert plane.points[-1] == pytest.approx(wanted, abs=0.03)

    visitor.click(0.1, 0.1, "knn", button="right")
    assert "points" not in visitor.link


def test_the_plane_holds_still_under_the_drag_that_first_gives_something_to_learn(visitor):
    ones = encode_points(np.array([(0.4, 0.3), (0.45, 0.4), (0.4, 0.5)] * 2), np.zeros(6, np.intp))
    mouse = visitor.turn_to(f"choose-k?points={ones}.~").press("B").page.mouse
    start, middle, end = (visitor.spot(across, 0.5) for across in (0.55, 0.6, 0.7))
    mouse.move(*start)
    mouse.down()
    mouse.move(*middle)
    visitor.settle()
    mouse.move(*end)
    mouse.up()
    plane = Settings(**visitor.settle().link).plane
    assert Box(*plane.bounds).to_unit(plane.points[-1]) == pytest.approx((0.7, 0.5), abs=0.01)
    assert visitor.panel("errors").is_visible()
