import json

import pytest
from playwright.sync_api import expect

import mlviz
from mlviz import export
from mlviz.catalog import LESSONS


@pytest.mark.parametrize("slug", LESSONS)
def test_the_main_picture_is_whole_and_large_on_the_first_screen(visitor, slug):
    page = visitor.open(slug).page
    assert page.locator("h1").inner_text() == LESSONS[slug].title
    box = page.locator('.canvas .panels, [class*="st-key-charts-"]').first.bounding_box()
    assert box["y"] + box["height"] <= 768
    assert box["height"] >= 330
    assert box["width"] >= 900
    assert page.locator(".complaint, [data-testid=stAlert]").count() == 0


@pytest.mark.parametrize("slug", LESSONS)
def test_exports_draw_offline_and_recompute_the_numbers(new_visitor, slug, tmp_path, capsys):
    outcome = mlviz.lesson(slug)
    file = tmp_path / "view.html"
    file.write_text(export.page(outcome.lesson, outcome.settings, outcome.view), encoding="utf-8")
    page = new_visitor("file://", offline=True).page
    page.goto(file.as_uri())
    expect(page.locator(".js-plotly-plot:has(.main-svg .trace)")).to_have_count(
        len(outcome.figures)
    )

    exec(export.script(outcome.lesson, outcome.settings), {})
    assert json.loads(capsys.readouterr().out) == json.loads(json.dumps(outcome.numbers))
