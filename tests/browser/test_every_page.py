import json

import pytest
from playwright.sync_api import expect

import mlviz
from mlviz import export
from mlviz.catalog import LESSONS


def first_screen_faults(page):
    picture = page.locator(".canvas .panels, .st-key-charts-main").first.bounding_box()
    finding = page.locator(".finding").bounding_box()
    return {
        "the page is scrolled": page.locator("h1").bounding_box()["y"] < 0,
        "the picture is cut off": picture["y"] + picture["height"] > 768,
        "the picture is small": picture["height"] < 330 or picture["width"] < 900,
        "the finding is cut off": finding["y"] + finding["height"] > 768,
        "it complains": page.locator(".complaint, [data-testid=stAlert]").count(),
    }


def test_next_leads_through_every_lesson_each_whole_and_large_on_the_first_screen(visitor):
    page, faults = visitor.open("frontiers").page, []
    for place, lesson in enumerate(LESSONS.values()):
        if place:
            page.get_by_role("link", name=f"Next: {lesson.name}").click()
        expect(page.locator("h1")).to_have_text(lesson.title)
        found = first_screen_faults(visitor.settle().page)
        faults += [f"{lesson.slug}: {fault}" for fault in found if found[fault]]
    assert faults == []


@pytest.mark.parametrize("slug", LESSONS)
def test_a_link_opens_the_lesson_whole_and_every_preset_opens(visitor, slug):
    page, lesson = visitor.open(slug).page, LESSONS[slug]
    assert page.locator("h1").inner_text() == lesson.title
    assert [fault for fault, found in first_screen_faults(page).items() if found] == []
    for preset in lesson.presets:
        visitor.press(preset.label)
        assert lesson.settings(**visitor.link) == lesson.settings(**preset.settings)
        assert page.url[-1].isalnum()
        assert visitor.finding
        assert not first_screen_faults(page)["it complains"]


@pytest.fixture(scope="module")
def offline(browser):
    with browser.new_page(offline=True) as page:
        yield page


@pytest.mark.parametrize("view", ["default", "preset"])
@pytest.mark.parametrize("slug", LESSONS)
def test_exports_draw_offline_and_recompute_the_numbers(
    offline, slug, view, tmp_path_factory, capsys
):
    outcome = mlviz.lesson(slug, **(LESSONS[slug].presets[0].settings if view == "preset" else {}))
    # At one address, Chromium compiles Plotly only once.
    file = tmp_path_factory.getbasetemp() / "view.html"
    file.write_text(export.page(outcome.lesson, outcome.settings, outcome.view), encoding="utf-8")
    offline.goto(file.as_uri())
    drawn = offline.locator(".js-plotly-plot:has(.main-svg .trace)")
    expect(drawn).to_have_count(len(outcome.figures))
    assert offline.page_errors() == []
    assert {request.url[:5] for request in offline.requests()} <= {"file:", "blob:", "data:"}

    exec(export.script(outcome.lesson, outcome.settings), {})
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(outcome.numbers))
