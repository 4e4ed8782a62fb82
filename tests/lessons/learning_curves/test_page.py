from playwright.sync_api import expect


def test_moving_a_slider_fills_the_curves_in_run_by_run(visitor):
    page = visitor.turn_to("learning-curves").page
    assert "100 stored runs" in page.locator(".setup").inner_text()
    page.get_by_role("slider", name="Rules in a concept").press("ArrowLeft")
    expect(page.get_by_text("of 10 live runs so far")).to_be_visible(timeout=300_000)
    expect(page.get_by_text("Mean of 10 live runs.")).to_be_visible(timeout=300_000)
    assert visitor.settle().link == {"rule_count": "64"}
    visitor.choose("Runs", "3, live")
    expect(page.get_by_text("Mean of 3 live runs.")).to_be_visible(timeout=120_000)
    assert visitor.settle().link == {"rule_count": "64", "runs": "3"}
    assert page.locator(".js-plotly-plot").count() == 1
