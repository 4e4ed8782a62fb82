def test_a_click_on_a_size_shows_that_tree_and_a_step_grows_it(visitor):
    visitor.turn_to("overfitting")
    assert "the tree overfits" in visitor.finding
    visitor.click(0.02, 0.5, "errors")
    assert visitor.link == {"leaves": "1"}
    assert "the tree underfits" in visitor.finding
    visitor.press("Forward")
    assert visitor.panel("tree").get_attribute("aria-label").startswith("2 leaves")
