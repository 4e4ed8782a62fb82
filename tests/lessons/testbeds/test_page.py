from playwright.sync_api import expect


def test_one_more_data_set_gets_a_chart_and_the_finding(visitor):
    page = visitor.turn_to("testbeds").page
    page.get_by_text("Congress votes", exact=True).click()
    expect(page.locator(".finding")).to_contain_text("On Congress votes")
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    assert visitor.settle().link == {"data": "voting"}
