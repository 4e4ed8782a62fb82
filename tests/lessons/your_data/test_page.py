from playwright.sync_api import expect


def test_shuffling_the_classes_takes_the_yes_away(visitor):
    page = visitor.turn_to("your-data").page
    assert visitor.finding.startswith("Yes")
    page.get_by_text("Shuffle the classes", exact=True).click()
    expect(page.locator(".finding")).to_contain_text("Not ")
    assert visitor.settle().link == {"shuffle": "true"}
