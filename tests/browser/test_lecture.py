import shutil
import time
import tomllib

import httpx2
import pytest
from playwright.sync_api import expect

from benchmarks.harness import MLVIZ, class_site, serving
from mlviz import cli
from mlviz.catalog import LESSONS
from tests.browser.lectures import MOVE, keep_draft, key, play_draft, screen_faults
from tests.browser.rooms import take_part
from tests.lessons.steps import drawing
from tests.paths import ROOT

EXAMPLE = ROOT / "examples/lecture"
STEPS = 16


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    """A server, the course file that it follows, and its log."""
    folder = shutil.copytree(EXAMPLE, tmp_path_factory.mktemp("lecture") / "course")
    course, log = folder / "course.toml", folder.parent / "log"
    command = [*MLVIZ[:-1], "--course", str(course), "--port"]
    with log.open("w") as file, serving(command, stderr=file) as server:
        yield server.url, course, log


@pytest.fixture
def teach(served):
    """Saves the course file, and returns what the log says of it."""
    _, course, log = served

    def save(text, file=course):
        earlier = len(log.read_text())
        file.write_text(text, encoding="utf-8")
        deadline = time.monotonic() + 60
        while not (said := log.read_text()[earlier:]).endswith(("again.\n", "was.\n")):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        return said

    yield save
    save((EXAMPLE / "course.toml").read_text(encoding="utf-8"))


def screen(visitor):
    return visitor.link["step"], visitor.page.locator(".player").inner_text(), visitor.fitted


def screens_to_the_end(visitor):
    screens = [screen(visitor)]
    while visitor.page.get_by_label("Next step").is_enabled():
        screens.append(screen(key(visitor, "PageDown")))
    return screens


def test_a_clicker_carries_the_example_to_its_end_and_back(new_visitor, served):
    visitor = new_visitor(served[0])
    page = visitor.open("").page
    page.get_by_role("link", name="Learning from neighbors").click()
    expect(page.locator(".slide h1")).to_have_text("Learning from neighbors")
    page.evaluate("window.sameLoad = document.querySelector('.player')")
    onward = screens_to_the_end(visitor.settle())
    assert page.evaluate("sameLoad.isConnected")
    assert [*dict.fromkeys(int(step) for step, *_ in onward)] == [*range(1, STEPS + 1)]
    # Each question that has an answer takes one more press.
    assert len(onward) == STEPS + 3
    repeated = [step for step, words, _ in onward if words.startswith("Four learners")]
    assert repeated == ["2", "12"]
    for presses, earlier in enumerate(reversed(onward[:-1])):
        assert screen(key(visitor, "PageUp")) == earlier
        if presses in (4, 5):
            assert screen(visitor.reload()) == earlier
    assert screen(key(visitor, "PageUp")) == onward[0]
    picture = key(visitor, "PageDown", "PageDown").page.locator(".slide img")
    expect(picture).to_have_js_property("naturalWidth", 440)
    page.set_viewport_size({"width": 1024, "height": 768})
    assert screen_faults(visitor.settle().page) == []
    page.evaluate(MOVE, f"{visitor.url}/lecture?id=week9")
    expect(page.locator(".complaint")).to_have_text(
        'There is no lecture "week9". Choose from: neighbors.'
    )


def test_a_step_keeps_its_drawing_and_its_ink_and_no_other_step_gets_them(visitor):
    view = {"lesson": "voronoi", "settings": {"n": 10}}
    page = play_draft(visitor, [view, {"text": "A slide"}, view]).page
    ink = page.locator(".pen path")
    assert key(visitor.click(0.1, 0.1), "PageUp").fitted == [11]
    # The clicker may be quicker than the server.
    page.mouse.click(*visitor.spot(0.2, 0.1))
    assert key(visitor, "PageDown", "PageDown").fitted == [10]
    assert key(visitor, "PageUp", "PageUp").fitted == [12]
    assert key(visitor, "d").drag((0.2, 0.5), (0.8, 0.5)).fitted == [12]
    stroke = ink.get_attribute("d")
    assert stroke.count("L") == 8
    assert key(visitor, "d", "PageDown").page.locator(".pen path").get_attribute("d") == ""
    # A step keeps what is its own when the lecture around it changes.
    keep_draft(page, [view | {"title": "New"}, {"text": "Another"}, {"text": "A slide"}])
    assert key(visitor.reload(), "PageUp").fitted == [12]
    assert ink.get_attribute("d") == stroke
    assert visitor.press("Wipe").press("Reset").fitted == [10]
    assert ink.get_attribute("d") == ""

    for blank, step in ("b", "1"), (".", "2"):
        assert key(visitor, blank).page.locator(".blank").bounding_box()["width"] == 1366
        assert key(visitor, "PageDown").link["step"] == step
        expect(page.locator(".blank")).to_be_hidden()
        key(visitor, "PageDown")
    key(visitor, "o").page.get_by_role("button", name="2 · Slide Another").click()
    assert visitor.settle().link["step"] == "2"
    key(visitor, "o", "Escape", "Escape")
    expect(page.get_by_role("heading", name="Make a lecture")).to_be_visible()


def test_lecture_mode_asks_the_questions_and_goes_on_from_lesson_to_lesson(visitor):
    page, lesson = visitor.open("frontiers?n=20&mode=lecture").page, LESSONS["frontiers"]
    assert key(visitor.click(0.1, 0.1), "PageUp").fitted == [21] * 4
    menu = page.get_by_role("combobox", name="Data")
    menu.focus()
    visitor.choose("Data", "XOR")
    page.go_back()
    assert visitor.settle().fitted == [21] * 4
    for preset in lesson.presets:
        assert lesson.settings(**preset.settings).link() | {"mode": "lecture"} == (
            key(visitor, "ArrowRight").link
        )
    expect(key(visitor, "ArrowRight").page.locator(".prompt")).to_have_text(
        lesson.questions[0].prompt
    )
    page.get_by_role("button", name="SVM").click()
    expect(page.locator(".asked .count")).to_have_text(
        "✗ You said “SVM”. The experiment says “Naive Bayes”."
    )
    assert key(visitor, "PageDown").page.url == f"{visitor.url}/concepts?mode=lecture"
    expect(visitor.reload().page.locator("h1")).to_have_text(LESSONS["concepts"].title)
    expect(key(visitor, "PageUp").page.locator(".right")).to_contain_text("Naive Bayes")
    assert key(visitor, *["PageUp"] * 9).fitted == [21] * 4
    key(visitor, "Escape").page.wait_for_url(lambda url: "mode=" not in url)
    assert set(visitor.settle().link) == {"n", "points"}
    assert (page.locator("h1").inner_text(), visitor.fitted) == (lesson.title, [21] * 4)
    second = key(visitor.press("Lecture mode"), "PageDown").click(0.1, 0.1).fitted
    assert key(visitor, "Escape").press("Lecture mode").fitted == second
    assert key(visitor, "PageUp").fitted == [21] * 4


@pytest.mark.parametrize(
    ("lecture", "after"), [("voronoi?mode=lecture", "voronoi"), ("lecture?draft=1", "lecture")]
)
def test_a_late_answer_does_not_undo_leaving_a_lecture(visitor, lecture, after):
    play_draft(visitor, [{"lesson": "voronoi"}, {"lesson": "frontiers"}])
    page = visitor.open(lecture).page
    # As Streamlit does on leaving, a moment before it takes the player away.
    page.evaluate("url => history.pushState({}, '', url)", f"{visitor.url}/{after}")
    assert key(visitor, "PageDown").page.url == f"{visitor.url}/{after}"


def test_lecture_mode_keeps_a_drawing_that_no_link_holds_and_needs_no_socket(new_visitor):
    visitor = new_visitor()
    visitor.page.route_web_socket("**/canvas-socket*", lambda socket: socket.close())
    drawn = drawing(*((n % 29 / 29, n % 31 / 31, n % 2) for n in range(800)))
    visitor.open(f"voronoi?n=10&points={drawn}").press("Lecture mode")
    assert (visitor.fitted, "points" in visitor.link) == ([810], False)
    assert key(visitor, "PageDown").fitted != [810]
    assert key(visitor, "PageUp").fitted == visitor.reload().fitted == [810]
    assert key(visitor, "Escape").fitted == [810]


def test_lecture_mode_shows_the_visitors_own_table_also_after_a_reload(visitor):
    rows = "".join(f"{n / 7},{n * n % 11 / 3},{'xy'[n % 2]}\n" for n in range(30))
    visitor.open("your-data").upload(f"a,b,class\n{rows}".encode())
    fitted = visitor.open("voronoi?data=own&mode=lecture").fitted
    assert 0 < fitted[0] <= 30
    assert key(visitor, "PageDown", "PageUp").fitted == visitor.reload().fitted == fitted
    assert (visitor.link["data"], screen_faults(visitor.page)) == ("own", [])


@pytest.mark.parametrize("path", ["steps", "handout", "open", "file", "tallies", "../join"])
def test_a_damaged_request_is_refused_in_words(served, path):
    def draft(*steps):
        return {"draft": {"title": "", "step": [*steps] * 301}}

    file = {"text": "", "title": "", "lectures": []}
    for body in [
        *(b"", b"{", b"[" * 90_000, b'{"id": "\\ud800"}', b"[[1]]", b" " * 3_000_000),
        *({"id": "none"}, {"lesson": "none"}, {"key": "a" * 32, "site": "http://["}),
        *(
            draft(7),
            draft({"link": "http://["}),
            draft({"lesson": "curse", "settings": {"d": None}}),
        ),
        *(file | {"text": "="}, file | {"lectures": [{"step": [{"settings": {"a": None}}]}]}),
    ]:
        sent = {"content" if isinstance(body, bytes) else "json": body}
        answer = httpx2.post(f"{served[0]}/lectures/{path}", **sent, timeout=60, trust_env=False)
        assert (answer.status_code, list(answer.json())) == (400, ["refusal"]), body
    assert "Traceback" not in served[2].read_text()


def test_a_lecture_made_on_the_page_passes_the_check_and_plays_the_same_when_served(
    new_visitor, served, teach, tmp_path
):
    visitor = new_visitor(served[0])
    page = visitor.open("voronoi?n=10").page
    visitor.click(0.1, 0.1).press("Add to lecture")
    visitor.press("Take the tour · 6 steps").press("Next").press("Add to lecture")
    expect(page.locator(".added")).to_contain_text("Added to “Lecture 1” as step 2.")
    page.get_by_role("link", name="Edit or play it").click()
    rows = page.locator(".builder > ol > li")
    rows.first.get_by_label("Title").fill('Ten <b>examples</b>, "and one"')
    visitor.press("Add a slide")
    rows.last.get_by_label("Text").fill("## It's\n$\\frac{1$")
    expect(rows.last.get_by_role("alert")).to_contain_text("cannot be read")
    rows.last.get_by_label("Text").fill("## It's\n$\\frac{1}{\\beta}$")
    expect(rows.last.locator(".preview .formula")).to_be_visible()
    visitor.press("Move up step 3").press("Move up step 2").press("Add a question")
    rows.last.get_by_label("Question, in").fill("More, or fewer?")
    rows.last.get_by_label("Options").fill("More\n\n Fewer ")
    rows.last.get_by_label("Right answer").select_option("Fewer")
    visitor.press("Remove step 1").reload().press("Undo").press("Undo")
    expect(rows.last.get_by_label("Right answer")).to_have_value("")
    expect(rows.last.get_by_label("Question, in")).to_have_value("More, or fewer?")
    visitor.press("Redo")
    page.get_by_label("Its id").fill("week 3")
    with page.expect_download() as download:
        visitor.reload().press("Download the course file")
    download.value.save_as(file := tmp_path / "course.toml")
    assert cli.main(["check", "--course", str(file)]) == 0

    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.locator(".player h2")).to_have_text("It's")
    as_drafted = screens_to_the_end(visitor.settle())
    assert [fitted for *_, fitted in as_drafted] == [[], [11], [10], [], []]
    assert as_drafted[1][1].startswith('Ten <b>examples</b>, "and one"')
    assert "read again" in teach(file.read_text(encoding="utf-8"))
    page.evaluate(MOVE, f"{visitor.url}/lecture?id=week-3")
    expect(page.locator(".player h2")).to_have_text("It's")
    assert screens_to_the_end(visitor.settle()) == as_drafted

    key(visitor, "Escape").upload(b"format = 2\ntitle = ", "broken.toml")
    expect(page.locator(".builder .status")).to_contain_text("Invalid value")
    expect(rows).to_have_count(4)
    example = (EXAMPLE / "course.toml").read_bytes()
    expect(visitor.upload(example, "course.toml").page.get_by_label("Its id")).to_have_value(
        "neighbors"
    )
    with page.expect_download() as download:
        visitor.press("Move down step 1").press("Move up step 2").press("Download the course file")
    assert tomllib.loads(download.value.path().read_text("utf-8")) == tomllib.loads(
        example.decode()
    )


def test_a_changed_course_is_read_again_and_a_faulty_one_leaves_the_last(
    new_visitor, served, teach
):
    course = """format = 2
        title = "Mine"
        data.class = { file = "class.csv" }
        [[lecture]]
        id = "one"
        title = "One"
        step = [{ lesson = "voronoi", settings = { data = "class" } }]"""

    def table(rows):
        return "a,b,label\n" + "".join(
            f"{n / 7},{n * n % 11 / 3},{'xy'[n % 2]}\n" for n in range(rows)
        )

    file = served[1].with_name("class.csv")
    assert "Cannot open" in teach(course)
    assert "read again" in teach(table(40), file)
    visitor = new_visitor(served[0])
    [fitted] = visitor.open("lecture?id=one").fitted
    said = teach(course.replace("voronoi", "voronio"))
    assert '[[lecture]] one, step 1: There is no lesson "voronio"' in said
    assert "The course stays as it was." in said
    teach(course)
    teach(table(80), file)
    assert visitor.reload().fitted == [2 * fitted]


def test_a_room_does_all_three_things(new_visitor, served):
    take_part(new_visitor, served[0])


def test_a_rooms_code_shows_only_once_a_phone_can_join(new_visitor):
    lecturer, held = new_visitor(), []
    page = key(lecturer.open("voronoi?mode=lecture"), "r").page
    page.route("**/join/*", lambda route: held.append(route))
    # The second room must not count on the first one's server.
    for _ in range(2):
        with page.expect_request("**/join/*") as looked:
            lecturer.press("Open a room")
        address = looked.value.url
        expect(page.locator(".door .count")).to_have_text("connecting…")
        assert page.request.get(address).status == 404
        assert address[-6:] not in page.locator(".player").text_content()
        assert page.get_by_alt_text("QR code").count() == 0
        held.pop().continue_()
        assert page.locator(".letters").inner_text() == address[-6:]
        assert page.request.get(address).ok
        lecturer.press("Close the room")


def test_a_room_opens_while_the_picture_is_still_changing(new_visitor):
    lecturer = new_visitor()
    page = lecturer.open("voronoi?mode=lecture").page
    page.evaluate("document.querySelector('.stage').stage.wire.send = () => {}")
    page.mouse.click(*lecturer.spot(0.1, 0.1))
    page.keyboard.press("r")
    page.get_by_role("button", name="Open a room").click()
    expect(page.locator(".door .count")).to_have_text("0 phones")
    assert not page.evaluate("document.querySelector('.stage').stage.wire.answered")


@pytest.mark.needs("nginx")
def test_behind_nginx_a_room_outlives_one_replica_and_then_the_other(new_visitor, browser):
    with class_site(2, "--course", str(EXAMPLE / "course.toml")) as (url, replicas):
        killed = []

        def kill_its_replica(code):
            with browser.new_context() as context:
                for earlier in killed:
                    earlier.await_successor("/ml")
                # The code now leads to a replica that is back, and has no such room.
                assert context.request.get(f"{url}/join/{code}").ok
                [own] = [r for r in replicas if context.request.get(f"{r.url}/ml/join/{code}").ok]
            assert own not in killed
            own.process.kill()
            killed.append(own)

        take_part(new_visitor, url, kill_its_replica)
        assert len(killed) == 2


def test_a_lecture_is_one_page_that_opens_offline_and_prints(browser, visitor, tmp_path):
    file, course = tmp_path / "lecture.html", str(EXAMPLE / "course.toml")
    assert cli.main(["export", "lecture?id=neighbors", "--course", course, "-o", str(file)]) == 0
    steps = [{"title": "</script><i>", "lesson": "testbeds"}, {"lesson": "voronoi"}]
    key(play_draft(visitor, steps), "o")
    with visitor.page.expect_download() as download:
        visitor.press("Download as one page")
    download.value.save_as(tmp_path / "draft.html")
    with browser.new_page(offline=True) as page:
        page.goto((tmp_path / "draft.html").as_uri())
        expect(page.locator("h2").first).to_have_text("</script><i>")
        expect(page.locator(".main-svg .trace").first).to_be_visible()
        page.goto(file.as_uri())
        expect(page.locator("section")).to_have_count(STEPS)
        expect(page.locator(".view:has(svg[data-panel])")).to_have_count(12)
        expect(page.locator("img")).to_have_js_property("naturalWidth", 440)
        expect(page.locator(".answer").nth(1)).to_contain_text("The answer is “All of them”.")
        assert page.page_errors() == []
        assert {request.url[:5] for request in page.requests()} <= {"file:", "blob:", "data:"}
        # What Letter and A4 both have inside the margins, in pixels.
        page.set_viewport_size({"width": 703, "height": 965})
        page.emulate_media(media="print")
        page.wait_for_function("document.documentElement.scrollWidth <= innerWidth")
        unbroken = page.locator("section > div").evaluate_all("all => all.map(e => e.offsetHeight)")
        assert max(unbroken) < 965
