def test_picking_a_k_and_committing_opens_the_test_error(visitor):
    visitor.turn_to("choose-k").click(2.5 / 11, 0.5, "errors")
    assert visitor.link == {"k": "5"}
    assert "test" not in visitor.panel("knn").get_attribute("aria-label")

    visitor.press("Commit to k = 5")
    assert visitor.finding.startswith("Your k = 5 has a test error of")
    assert "test" in visitor.panel("knn").get_attribute("aria-label")

    visitor.press("New sample")
    assert visitor.link == {"k": "5", "seed": "1"}
    assert "test" not in visitor.finding


def test_a_drawn_example_hides_the_test_error_again(visitor):
    visitor.turn_to("choose-k?chosen=5").click(0.05, 0.05, "knn")
    assert set(visitor.link) == {"points"}
    assert visitor.panel("knn").get_attribute("data-fitted") == "121"
    assert "test" not in visitor.finding
