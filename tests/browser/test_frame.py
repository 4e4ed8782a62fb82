import io
from http.client import HTTPConnection
from urllib.parse import urlsplit
from xml.etree import ElementTree

import pytest
import zxingcpp
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from benchmarks.harness import class_site
from mlviz.catalog import FIRST_PATH, LESSONS

OURS = '.stage, .settings, .more, .presets, [data-testid="stHtml"], .done, .snapshot'
OURS += ", .player, .builder, .adder"


def test_lecture_mode_fills_the_screen_and_a_clicker_steps_the_presets(visitor):
    page = visitor.open("frontiers").page
    ordinary = visitor.panel().bounding_box()
    assert visitor.press("Lecture mode").link == {"mode": "lecture"}
    assert visitor.panel().bounding_box()["width"] > ordinary["width"]
    for chrome in "[data-testid=stSidebar]", "[data-testid=stHeader]", ".setup", ".question":
        expect(page.locator(chrome)).to_be_hidden()
    expect(page.get_by_role("combobox", name="Data")).to_be_in_viewport()
    for key, link in [
        ("ArrowRight", {"part": "overlay"}),
        ("PageDown", {"data": "moons", "noise": "0.7", "truth": "true"}),
        ("PageUp", {"part": "overlay"}),
        ("ArrowLeft", {}),
    ]:
        page.keyboard.press(key)
        assert visitor.settle().link == link | {"mode": "lecture"}
    assert visitor.click(0.1, 0.1).link.keys() == {"points", "mode"}
    page.keyboard.press("Escape")
    assert visitor.settle().link.keys() == {"points"}


def test_the_experiment_answers_a_question_and_the_lesson_is_marked_done(visitor):
    page = visitor.open("frontiers").page
    assert page.locator(".verdict").count() == 0
    assert visitor.press("SVM").link["data"] == "xor"
    said = "✗ You said “SVM”. The experiment says “Naive Bayes”. Naive Bayes judges x and y"
    expect(page.locator(".verdict")).to_contain_text(said)
    expect(page.locator(".explained")).to_be_in_viewport(ratio=1)
    assert visitor.press("Real penguins").press("Show that picture again").link["data"] == "xor"
    page.get_by_role("link", name="Next: Concepts").click()
    expect(page.locator("h1")).to_have_text("What is a concept?")
    visitor.settle().press("Skip")
    assert visitor.settle().press("Skip").page.locator(".question").count() == 0
    ticks = """[...document.querySelectorAll(".card-name")]
        .map(name => getComputedStyle(name, "::after").content.includes("done"))"""
    visitor.open("").page.wait_for_function(f"{ticks}[0]")
    assert sum(page.evaluate(ticks)) == 1


def test_the_half_hour_path_leads_from_the_home_page_through_five_lessons(visitor):
    steps = visitor.open("").page.locator(".st-key-first-path a")
    expect(steps).to_have_count(5)
    steps.first.click()
    for slug in FIRST_PATH:
        if slug != FIRST_PATH[0]:
            visitor.page.get_by_role("link", name="Next on the path").click()
        expect(visitor.page.locator("h1")).to_have_text(LESSONS[slug].title)
        visitor.settle().press(f"Step {len(LESSONS[slug].tour)}")
    visitor.press("Explore freely")
    expect(steps).to_have_count(5)


def test_a_word_opens_its_definition(visitor):
    visitor.open("frontiers").page.locator(".setup .term").first.focus()
    expect(visitor.page.get_by_role("tooltip")).to_contain_text(
        "turns labeled examples into a rule"
    )


def test_the_qr_code_holds_a_link_that_gives_the_same_numbers_elsewhere(visitor, new_visitor):
    author = new_visitor(painted=True).open("frontiers?data=spirals&k=7&seed=3")
    author.click(0.5, 0.5).press("Share")
    code = Image.open(io.BytesIO(author.page.locator(".qr").screenshot(animations="disabled")))
    link = zxingcpp.read_barcode(code).text
    assert link == author.page.url
    reader = visitor.open(link.split("/")[-1] + "&embed=true")
    assert reader.finding == author.finding
    captions = [each.page.locator(".caption").all_inner_texts() for each in (author, reader)]
    assert captions[0] == captions[1]
    assert reader.page.get_by_role("button", name="Share").count() == 0


def test_save_gives_the_view_as_it_now_is(visitor):
    def saved(label):
        with visitor.page.expect_download() as download:
            visitor.page.get_by_role("button", name=label).click()
        return download.value.path().read_bytes()

    visitor.open("frontiers").click(0.1, 0.1).press("Save")
    assert b"examples,201" in saved("(.csv)")
    assert visitor.link["points"].encode() in saved("(.py)")
    assert b"201 examples" in saved("(.html)")
    words = " ".join(ElementTree.fromstring(saved("(.svg)")).itertext())
    assert all(
        text in words for text in ("Naive Bayes", LESSONS["frontiers"].title, visitor.finding)
    )
    picture = Image.open(io.BytesIO(saved("(.png)"))).convert("RGB")
    assert (0x1F, 0x7F, 0xD0) in {color for _, color in picture.getcolors(10**6)}


def test_nothing_we_draw_has_a_serious_accessibility_fault(visitor):
    for theme, path in [
        ("light", "frontiers?why=0,0&k=none"),
        ("dark", "voronoi"),
        ("light", "darts?mode=lecture"),
        ("dark", "lecture"),
        ("dark", ""),
    ]:
        visitor.page.emulate_media(color_scheme=theme)
        scan = Axe().run(visitor.open(path).page, context=OURS).response
        serious = [v for v in scan["violations"] if v["impact"] in ("serious", "critical")]
        assert scan["passes"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in serious] == []


@pytest.mark.needs("nginx")
def test_behind_nginx_a_drawing_outlives_its_replica(new_visitor):
    with class_site(2) as (url, replicas):
        visitor = new_visitor(url).open("frontiers?k=5").click(0.1, 0.1)
        script = url + visitor.page.locator("script[src]").first.get_attribute("src")[1:]
        _, headers = (visitor.context.request.get(script).headers for _ in range(2))
        assert (headers["content-encoding"], headers["x-cache"]) == ("gzip", "HIT")
        upload = HTTPConnection(urlsplit(url).netloc, timeout=30)
        upload.request("PUT", "/ml/_stcore/upload_file/a/b", headers={"Content-Length": "54000000"})
        assert upload.getresponse().status == 413

        for length in 3800, 7500:
            slashed = f"{url}/frontiers/?points={'A' * length}"
            assert visitor.context.request.get(slashed, max_redirects=0).status == 301

        # Streamlit hears nothing of this, so the link that it would give a new server is stale.
        visitor.page.get_by_text("True frontier").click()
        visitor.settle()
        serving_it = [
            replica
            for replica in replicas
            if any(c.status == "ESTABLISHED" for c in replica.process.net_connections())
        ]
        assert len(serving_it) == 1
        serving_it[0].process.kill()
        visitor.page.mouse.click(*visitor.spot(0.3, 0.1))
        visitor.page.wait_for_selector("svg[data-fitted='202']", timeout=60_000)
        assert visitor.settle().link.keys() == {"truth", "k", "points"}


def test_start_over_brings_back_skipped_and_answered_questions(visitor):
    visitor.open("curse").press("Skip").press("About half")
    assert visitor.page.locator(".verdict").count() == 1
    assert visitor.press("Start over").page.locator(".verdict").count() == 0
    expect(visitor.page.locator(".question")).to_contain_text("A ball fills")


def test_a_request_to_another_host_would_be_noticed(visitor):
    # Were it let through, this name would lead to our own server.
    address = f"{visitor.url}/_stcore/health".replace("127.0.0.1", "localhost")
    with visitor.forget().page.expect_event("requestfailed"):
        visitor.page.evaluate("url => void fetch(url, {mode: 'no-cors'}).catch(() => {})", address)
    assert visitor.faults.pop() == f"asked for {address}"


def test_a_charts_words_are_light_on_the_dark_page(new_visitor):
    page = new_visitor(color_scheme="dark").open("testbeds").page
    expect(page.get_by_text("Cross-validated accuracy").first).to_have_css(
        "fill", "rgb(232, 234, 240)"
    )
