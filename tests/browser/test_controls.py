"""The sidebar's controls, the presets and the lecture's bar, all of which are live."""

import pytest
from playwright.sync_api import expect

from mlviz.catalog import LESSONS
from tests.browser.test_canvas import frontiers

HEAVY = "n=5000&noise=1&classes=5&panel2=forest&panel4=neural-net&trees=100&units=100"


def watch_reruns(page):
    """Collects what the browser asks of Streamlit from now on."""
    page.evaluate("""() => {
      const send = (WebSocket.prototype.original ??= WebSocket.prototype.send);
      window.reruns = 0;
      WebSocket.prototype.send = function (data) {
        reruns += this.url.includes("_stcore");
        return send.call(this, data);
      };
    }""")
    return lambda: page.evaluate("reruns")


@pytest.mark.parametrize(
    ("path", "name", "setting"),
    [("frontiers", "Noise", "noise"), ("voronoi?mode=lecture", "Stretch", "stretch")],
)
def test_the_picture_follows_a_held_slider_and_the_link_its_release(visitor, path, name, setting):
    page = visitor.open(path).page
    reruns = watch_reruns(page)
    box, pictures = page.get_by_role("slider", name=name).bounding_box(), set()
    page.mouse.move(box["x"] + 5, box["y"] + box["height"] / 2)
    page.mouse.down()
    for share in 0.4, 0.7, 1:
        page.mouse.move(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
        pictures.add(visitor.settle().panel().inner_html())
    assert (len(pictures), setting in visitor.link) == (3, False)
    page.mouse.up()
    highest = LESSONS[path.split("?")[0]].settings.declared()[setting].kind.positions()[-1]
    assert (float(visitor.settle().link[setting]), reruns()) == (highest, 0)
    page.go_back()
    assert setting not in visitor.settle().link


def test_parts_choices_and_presets_need_no_run_of_the_page_and_back_undoes_each(visitor):
    page = visitor.open("frontiers").page
    reruns, seen = watch_reruns(page), [(visitor.link, visitor.finding)]
    for act in (
        lambda: visitor.choose("Data", "Moons"),
        lambda: page.get_by_role("switch", name="True frontier").check(),
        lambda: page.get_by_role("radio", name="Overlaid").check(),
        lambda: visitor.press("Real penguins"),
        lambda: visitor.press("Start over"),
    ):
        act()
        seen.append((visitor.settle().link, visitor.finding))
    assert (seen[3][0], reruns()) == ({"data": "moons", "truth": "true", "part": "overlay"}, 0)
    for view in seen[-2::-1]:
        page.go_back()
        assert (visitor.settle().link, visitor.finding) == view
    page.go_forward()
    assert (visitor.settle().link, visitor.finding) == seen[1]
    expect(page.get_by_role("combobox", name="Data")).to_have_value("moons")


def test_the_keyboard_reaches_every_control_and_keeps_its_place(visitor):
    page = visitor.open("frontiers").page
    page.get_by_role("radio", name="Side by side").focus()
    keys = "ArrowDown Tab ArrowDown Tab ArrowLeft Tab Tab ArrowRight Tab Space"
    for key in keys.split():
        page.keyboard.press(key)
        visitor.settle()
    link = {"part": "overlay", "data": "moons", "n": "100", "noise": "0.25", "truth": "true"}
    assert visitor.link == link
    page.keyboard.press("Tab")
    expect(page.get_by_role("tooltip")).to_have_text(
        "The best that any learner could do in the long run."
    )
    for key in "Tab", "Enter":
        page.keyboard.press(key)
    page.get_by_role("spinbutton", name="Seed").fill("12")
    page.keyboard.press("Enter")
    assert visitor.settle().link == link | {"seed": "12"}


def test_a_refused_value_is_named_and_its_control_goes_back(visitor):
    page = visitor.open("frontiers?seed=3").page
    page.get_by_text("More", exact=True).click()
    page.get_by_role("spinbutton", name="Seed").fill("-4")
    page.keyboard.press("Enter")
    expect(page.locator(".complaint")).to_contain_text("seed must be a whole number from 0")
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("3")


def test_a_list_takes_more_and_keeps_its_last(visitor):
    page = visitor.open("your-data?learners=naive-bayes").page
    expect(page.get_by_role("button", name="Remove Naive Bayes")).to_be_disabled()
    assert visitor.choose("Learners", "1-NN").link == {"learners": "naive-bayes,1-nn"}
    assert visitor.press("Remove Naive Bayes").link == {"learners": "1-nn"}
    expect(page.locator(".finding")).to_contain_text("1-NN")


def test_a_part_with_charts_and_a_part_with_a_scene_take_each_others_place(visitor):
    page = visitor.open("frontiers").page
    before = frontiers(visitor)
    page.get_by_role("radio", name="More dimensions").check()
    expect(page.locator(".js-plotly-plot")).to_be_visible(timeout=120_000)
    assert (visitor.settle().fitted, page.locator(".finding").count()) == ([], 1)
    page.get_by_role("radio", name="Side by side").check()
    assert (frontiers(visitor.settle()), page.locator(".js-plotly-plot").count()) == (before, 0)


def test_a_heavy_link_says_that_it_is_computing_and_its_controls_lead_out(visitor):
    page = visitor.page
    page.goto(f"{visitor.url}/frontiers?{HEAVY}")
    expect(page.locator(".waiting")).to_contain_text("Computing")
    expect(page.get_by_role("slider", name="Examples")).to_have_attribute("aria-valuetext", "5000")
    assert visitor.press("Start over").fitted == [200] * 4
    expect(page.locator(".waiting")).to_be_hidden()


def test_a_place_in_line_is_shown_and_a_full_line_offers_to_try_again(new_visitor):
    visitor, answers = (
        new_visitor(),
        iter(
            [
                '"progress":{"ahead":7},"picture":null}',
                '"progress":null,"picture":{"fault":"<p>The server is busy.</p>","passing":true}}',
            ]
        ),
    )

    def busy_at_first(socket):
        def pass_on(message):
            if '"progress":null' in message and (ending := next(answers, None)):
                message = (
                    message[: message.index('"progress":')]
                    + '"controls":'
                    + controls
                    + ","
                    + ending
                )
            socket.send(message)

        socket.connect_to_server().on_message(pass_on)

    visitor.page.route_web_socket("**/canvas-socket*", busy_at_first)
    page = visitor.open("frontiers").page
    controls = page.evaluate(
        "JSON.stringify(document.querySelector('.stage').stage.wire.latest.controls)"
    )
    page.mouse.click(*visitor.spot(0.1, 0.1))
    expect(page.locator(".waiting")).to_have_text("The server is busy. 7 ahead of you.")
    page.mouse.click(*visitor.spot(0.2, 0.1))
    expect(page.locator(".finding")).to_be_hidden()
    assert visitor.press("Try again").fitted == [202] * 4
    expect(page.get_by_role("button", name="Try again")).to_be_hidden()


def test_slow_work_arrives_where_the_canvas_gets_no_socket(new_visitor):
    visitor = new_visitor()
    visitor.page.route_web_socket("**/canvas-socket*", lambda socket: socket.close())
    visitor.open("juntas?seed=41").page.get_by_role("button", name="Start over").click()
    assert (visitor.settle().link, bool(visitor.finding)) == ({}, True)


@pytest.mark.parametrize("slug", ["learning-curves", "overfitting", "choose-k"])
def test_the_lectures_bar_keeps_to_one_row_below_the_sentence_on_a_small_projector(visitor, slug):
    page = visitor.page
    page.set_viewport_size({"width": 1024, "height": 768})
    visitor.open(f"{slug}?mode=lecture")
    for _ in range(2):
        bar, finding = (page.locator(name).bounding_box() for name in (".lecture-bar", ".finding"))
        assert bar["height"] < 50
        assert finding["y"] + finding["height"] <= bar["y"]
        assert page.locator(".settings").evaluate("row => row.scrollWidth <= row.clientWidth")
        page.keyboard.press("ArrowRight")
        visitor.settle()
