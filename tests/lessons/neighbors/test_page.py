import pytest


def test_dragging_the_query_changes_the_vote_and_adds_no_example(visitor):
    visitor.turn_to("neighbors?query_x=-2&query_y=1")
    assert visitor.finding.startswith("A wins")

    visitor.drag((0.25, 0.25), (0.75, 0.75), "knn")
    assert visitor.finding.startswith("B wins")
    assert float(visitor.link["query_x"]) == pytest.approx(2, abs=0.05)
    assert float(visitor.link["query_y"]) == pytest.approx(-1, abs=0.05)
    assert visitor.fitted == [40]

    visitor.press("One near, two far").press("Onto the nearest")
    assert visitor.finding.startswith("At distance 0")


def test_a_drag_ends_well_after_its_example_has_replaced_the_editor(visitor):
    page = visitor.turn_to("neighbors?part=svm&points=MzJmR.~").page
    box = page.locator("[data-panel=examples]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 20, y)
    page.locator("[data-panel=svm]").wait_for()
    before = page.url
    page.mouse.move(x - 60, y + 30)
    page.mouse.up()
    page.wait_for_url(lambda url: url != before)
    assert visitor.fitted == [2, 2]
