from playwright.sync_api import expect


def test_the_threshold_slides_across_and_a_rare_class_leads_here(visitor):
    visitor.turn_to("errors").drag((0.5, 0.5), (0.999, 0.1), "piles")
    assert visitor.link == {"threshold": "1"}
    visitor.click(0.266, 0.3, "piles")
    assert abs(float(visitor.link["threshold"]) - 0.25) < 0.01
    assert visitor.finding.startswith(f"At {visitor.link['threshold']} it finds")

    page = visitor.turn_to("your-data?data=tumor&learners=naive-bayes").page
    expect(page.get_by_text("Naive Bayes: confusion matrix")).to_be_attached()
    page.get_by_role("link", name="is accuracy the right score?").click()
    expect(page.locator("h1")).to_have_text("Is accuracy the right score?", timeout=120_000)
    assert visitor.settle().link["data"] == "tumor"
