from playwright.sync_api import expect


def test_d_steps_plays_to_the_end_and_carries_over_to_another_part(visitor):
    page = visitor.turn_to("curse?d=555").page
    assert "In 555 dimensions" in visitor.finding
    visitor.press("Forward")
    assert visitor.link == {"d": "600"}
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".finding")).to_contain_text("In 1,000 dimensions, examples lie 31.6")
    visitor.settle()
    page.get_by_text("The ball in the cube", exact=True).click()
    expect(page.locator(".finding")).to_contain_text("2.9 × 10⁻¹¹⁸⁷")
    assert visitor.settle().link == {"part": "ball", "d": "1000"}
