import io
import json

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from mlviz.data.drawing import Drawing, encode_points
from mlviz.ui.replies import PIECE

LEARNERS = ["svm", "naive-bayes", "knn", "tree"]


def drawn(visitor):
    return Drawing.read(visitor.link.get("points", ""))


def frontiers(visitor):
    return [visitor.panel(id).locator("svg > path").first.get_attribute("d") for id in LEARNERS]


def random_drawing(count):
    points = np.random.default_rng(0).random((count, 2))
    return encode_points(points, (points[:, 0] > 0.5).astype(int))


def test_add_relabel_drag_delete_undo_and_redo(visitor):
    before = frontiers(visitor.open("frontiers"))
    visitor.press("B").click(0.1, 0.2)
    assert visitor.fitted == [201] * 4
    assert all(old != new for old, new in zip(before, frontiers(visitor), strict=True))
    np.testing.assert_allclose(drawn(visitor).unit_points, [[0.1, 0.8]], atol=0.01)
    assert drawn(visitor).classes == [1]

    visitor.drag((0.1, 0.2), (0.9, 0.1), "tree")
    np.testing.assert_allclose(drawn(visitor).unit_points, [[0.9, 0.9]], atol=0.01)
    assert drawn(visitor.press("A").press("Relabel").click(0.9, 0.1)).classes == [0]
    assert visitor.click(0.9, 0.1, button="right").fitted == [200] * 4
    assert visitor.press("Undo").fitted == [201] * 4
    assert visitor.press("Redo").fitted == [200] * 4
    assert frontiers(visitor) == before


def test_frontiers_follow_while_a_point_or_a_knob_is_still_held(visitor):
    mouse = visitor.open("frontiers").press("B").click(0.1, 0.2).page.mouse
    before = frontiers(visitor)
    mouse.down()
    mouse.move(*visitor.spot(0.2, 0.1), steps=3)
    assert frontiers(visitor.settle())[2] != before[2]
    mouse.up()

    before = frontiers(visitor.settle())
    knob = visitor.page.get_by_role("slider", name="k", exact=True).bounding_box()
    mouse.move(knob["x"] + 8, knob["y"] + knob["height"] / 2)
    mouse.down()
    mouse.move(knob["x"] + knob["width"], knob["y"] + knob["height"] / 2, steps=3)
    assert frontiers(visitor.settle())[2] != before[2]
    mouse.up()
    assert visitor.settle().link["k3"] == "99"


def test_fifty_rapid_clicks_leave_fifty_points_and_one_history_entry(visitor):
    page = visitor.open("frontiers").page
    entry = page.evaluate("navigation.currentEntry.key")
    for spot in [visitor.spot(*shares) for shares in np.random.default_rng(0).random((50, 2))]:
        page.mouse.click(*spot)
    assert visitor.settle().fitted == [250] * 4
    assert page.evaluate("navigation.currentEntry.key") == entry


def test_spray_clear_and_start_from_nothing(visitor):
    assert visitor.open("frontiers").press("Spray").drag((0.1, 0.1), (0.2, 0.2)).fitted[0] >= 203
    assert visitor.press("Clear").fitted == [0] * 4
    assert visitor.page.locator(".note").all_inner_texts() == ["Click to add an example."] * 4
    assert "second class" in visitor.press("Add").click(0.2, 0.5).finding
    assert "agree" in visitor.press("B").click(0.8, 0.5).finding


def test_hover_explains_in_every_panel_and_stays_out_of_the_link(visitor):
    visitor.open("frontiers").page.mouse.move(*visitor.spot(0.3, 0.4))
    visitor.page.wait_for_selector(".note:not(:empty)")
    assert [text[:7] for text in visitor.page.locator(".note").all_inner_texts()] == ["Says A."] * 4
    assert visitor.settle().link == {}
    visitor.page.mouse.move(600, 20)
    assert visitor.settle().page.locator(".note:not(:empty)").count() == 0


def test_touch_adds_drags_and_asks_why(new_visitor):
    phone = new_visitor(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True)
    phone.open("frontiers").page.touchscreen.tap(*phone.spot(0.1, 0.8))
    assert phone.settle().fitted == [201] * 4
    finger = phone.context.new_cdp_session(phone.page)
    for kind, down in ("touchStart", 0.8), ("touchMove", 0.5), ("touchMove", 0.2), ("touchEnd", 0):
        touches = [dict(zip("xy", phone.spot(0.1, down), strict=True))] if down else []
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})
    np.testing.assert_allclose(drawn(phone.settle()).unit_points, [[0.1, 0.8]], atol=0.02)
    phone.press("Why?").page.touchscreen.tap(*phone.spot(0.7, 0.6))
    assert phone.settle().page.locator(".note").first.inner_text().startswith("Says B.")


def test_the_keyboard_does_what_the_mouse_does(visitor):
    def keys(*names):
        for name in names:
            visitor.page.keyboard.press(name)
        return visitor.settle()

    visitor.open("frontiers?points=.~").panel().focus()
    assert drawn(keys("2", "Enter")).classes == [1]
    assert drawn(keys("m", "ArrowRight", "ArrowRight", "m")).unit_points[0, 0] > 0.54
    assert drawn(keys("1", "c")).classes == [0]
    assert keys("Delete").fitted == [0] * 4
    assert keys("Control+z").fitted == [1] * 4


def test_a_drawing_survives_a_reload_and_another_page_and_travels_in_the_link(visitor, new_visitor):
    author = visitor.open(f"frontiers?points={random_drawing(300)}").click(0.05, 0.05)
    link, picture = author.page.url, frontiers(author)
    assert len(link) < 4000
    author.page.reload()
    assert author.settle().fitted == [501] * 4
    author.page.get_by_role("link", name="mlviz").click()
    author.page.get_by_role("link", name="Do different learners draw the same line?").click()
    author.page.wait_for_selector("svg[data-fitted='501']")
    assert author.settle().page.url == link
    assert frontiers(new_visitor().open(link.split("/")[-1])) == picture


def test_a_drawing_too_long_for_a_link_is_offered_as_csv_and_survives_a_reload(visitor):
    visitor.open(f"frontiers?points={random_drawing(755)}.~")
    for across in 0.1, 0.2, 0.3, 0.4:
        visitor.click(across, 0.5)
    assert "points" not in visitor.link
    assert "too long for a link" in visitor.page.locator(".complaint").inner_text()
    with visitor.page.expect_download() as download:
        visitor.press("Download the points as CSV")
    saved = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert (list(saved.columns), len(saved)) == (["x", "y", "class"], 759)
    visitor.page.reload()
    visitor.page.wait_for_selector("svg[data-fitted='759']")


def test_a_spray_that_outgrows_the_link_says_so(visitor):
    page = visitor.open(f"frontiers?points={random_drawing(757)}.~").press("Spray").page
    page.mouse.move(*visitor.spot(0.5, 0.5))
    page.mouse.down()
    page.wait_for_function("document.querySelector('svg[data-fitted]').dataset.fitted > 760")
    page.mouse.up()
    expect(page.locator(".complaint")).to_contain_text("too long for a link")
    expect(page.get_by_role("button", name="Download the points as CSV")).to_be_visible()


def test_a_bad_request_gets_a_message_and_the_drawing_stays(visitor):
    visitor.open("frontiers").click(0.1, 0.1)
    wire = "document.querySelector('.stage').stage.wire"
    for values, cause in [
        ({"points": "AAAAH"}, "class number 8"),
        ({"points": "AAAAA" * 5001}, "at most 5,000"),
        ({"points": [1, 2]}, "points must be"),
        ({"why": "NaN,Infinity"}, "two finite numbers"),
    ]:
        visitor.page.evaluate(f"values => {wire}.set(values)", values)
        assert cause in visitor.settle().page.locator(".complaint").inner_text()
        assert visitor.fitted == [201] * 4
    assert visitor.click(0.2, 0.1).fitted == [202] * 4


def test_voronoi_steps_from_points_to_cells_to_frontier(visitor):
    layers = visitor.open("voronoi").panel().locator("svg > path")
    assert layers.count() == 4
    assert (visitor.press("Back").link, layers.count()) == ({"step": "2"}, 3)
    visitor.page.keyboard.press(",")
    assert (visitor.settle().link, layers.count()) == ({"step": "1"}, 0)
    visitor.page.get_by_role("button", name="Play").click()
    visitor.page.wait_for_url("**/voronoi")
    assert visitor.click(0.05, 0.05).fitted == [41]


def test_controls_outside_the_canvas_see_its_edits(visitor):
    visitor.open("frontiers?data=moons").click(0.1, 0.1).page.get_by_text("Overlaid").click()
    assert (visitor.settle().fitted, visitor.link.keys()) == ([201], {"part", "data", "points"})
    finding = visitor.press("Where do they disagree?").finding
    assert visitor.press("B").click(0.1, 0.1).finding != finding
    visitor.press("Where do they disagree?")
    assert (visitor.fitted, visitor.link, visitor.finding) == ([200], {"part": "overlay"}, finding)


def test_edits_still_arrive_where_the_canvas_gets_no_socket(new_visitor):
    visitor = new_visitor()
    visitor.page.route_web_socket("**/canvas-socket*", lambda socket: socket.close())
    visitor.open("frontiers")
    for across in 0.1, 0.2, 0.3:
        visitor.page.mouse.click(*visitor.spot(across, 0.1))
    assert (visitor.settle().fitted, len(drawn(visitor).classes)) == ([203] * 4, 3)


def test_undo_brings_back_a_drawing_that_a_preset_or_other_data_replaced(visitor):
    assert (
        visitor.open("frontiers").click(0.1, 0.1).press("Start over").press("Undo").fitted[0] == 201
    )
    assert visitor.choose("Data", "Moons").choose("Data", "Clusters").fitted[0] == 200
    assert visitor.press("Undo").fitted[0] == 201


def test_playing_stops_for_an_answer_and_the_picture_comes_into_view(visitor):
    visitor.open("curse?d=1").page.get_by_role("button", name="Play").click()
    visitor.press("More than 10%")
    expect(visitor.page.get_by_role("button", name="Play")).to_be_in_viewport()
    assert visitor.link == {"part": "ball", "d": "10"}


@pytest.mark.parametrize(
    ("button", "link"),
    [("More than 10%", {"part": "ball", "d": "10"}), ("Take the tour", {"tour": "1"})],
)
def test_a_change_that_a_button_overtakes_leaves_its_view_alone(visitor, button, link):
    page = visitor.open("curse?d=3").page
    wire = page.evaluate_handle("document.querySelector('.stage').stage.wire")
    page.wait_for_function("wire => wire.socket.readyState === WebSocket.OPEN", arg=wire)
    version = wire.evaluate("wire => wire.latest.version")
    wire.evaluate("({ socket }) => void (socket.send = (message) => (socket.held = message))")
    page.get_by_role("button", name="Play").click()
    page.get_by_role("button", name=button).click()
    page.wait_for_function("([wire, old]) => wire.latest.version > old", arg=[wire, version])
    wire.evaluate("({ socket }) => delete socket.send && socket.send(socket.held)")
    assert visitor.settle().link == link
    wire.evaluate("wire => wire.set({ d: '5' })")
    assert visitor.settle().link == link | {"d": "5"}


def test_undo_and_redo_outlast_a_change_of_noise_or_size(visitor):
    visitor.open("frontiers").click(0.1, 0.1).click(0.2, 0.1).click(0.3, 0.1).press("Undo")
    for name in "Noise", "Examples":
        visitor.page.get_by_role("slider", name=name).press("ArrowLeft")
        visitor.settle()
    assert (visitor.fitted[0], visitor.link.keys()) == (102, {"n", "noise", "points"})
    assert visitor.press("Redo").fitted[0] == 103
    assert visitor.press("Undo").press("Undo").press("Undo").fitted[0] == 100


def test_the_keyboard_picks_single_dots(visitor):
    def picked(*keys):
        for key in *keys, "Enter":
            visitor.page.keyboard.press(key)
        return int(visitor.settle().link["fund"])

    page = visitor.open("multiple-testing?funds=100").page
    page.get_by_role("application", name="from dot to dot").focus()
    first = picked("ArrowLeft")
    assert picked("ArrowRight") == first + 1
    assert picked("ArrowLeft", "ArrowDown") == first + 10
    # The funds lie in rows, so the next one downward in turn is beside this one.
    assert abs(picked("ArrowUp", "Shift+ArrowDown") - first) == 1


def test_a_picture_too_long_for_one_message_arrives_whole_each_time(visitor):
    link = "frontiers?n=5000&noise=1&classes=5"
    for _ in "computed", "kept":
        assert visitor.open(link).fitted == [5000] * 4
        sent = visitor.page.evaluate("document.querySelector('.stage').stage.wire.latest.picture")
        assert len(json.dumps(sent)) > 4 * PIECE
