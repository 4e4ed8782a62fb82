import pytest
from playwright.sync_api import expect


def test_dragging_the_query_changes_the_vote_and_adds_no_example(visitor):
    visitor.turn_to("neighbors?query_x=-2&query_y=1")
    assert visitor.finding.startswith("A wins")

    visitor.drag((0.25, 0.25), (0.75, 0.75), "knn")
    assert visitor.finding.startswith("B wins")
    assert float(visitor.link["query_x"]) == pytest.approx(2, abs=0.05)
    assert float(visitor.link["query_y"]) == pytest.approx(-1, abs=0.05)
    assert visitor.fitted == [40]

    visitor.press("One near, two far").press("Onto the nearest")
    assert visitor.finding.startswith("One example is at distance 0")


def test_the_plane_stays_under_a_drag_that_adds_the_second_class(visitor):
    page = visitor.turn_to("neighbors?part=svm&points=MzJmR.~").page
    x, y = visitor.spot(0.5, 0.5, "examples")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y)
    page.wait_for_function("document.querySelector('.stage').stage.wire.idle")
    assert visitor.panel().get_attribute("data-panel") == "examples"

    page.mouse.move(x - 60, y + 30)
    page.mouse.up()
    expect(visitor.panel("svm")).to_be_visible()
    assert visitor.fitted == [2, 2]
