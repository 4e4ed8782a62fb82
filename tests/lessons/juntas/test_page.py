def test_adding_irrelevant_features_sinks_1nn_below_the_default(visitor):
    visitor.turn_to("juntas").press("Forward")
    assert visitor.link == {"irrelevant": "40"}

    visitor.click(0.96, 0.5, "accuracy")
    assert "worse than always saying no" in visitor.finding

    visitor.press("Another query")
    assert visitor.panel("bits").get_attribute("aria-label").startswith("Query 2")
