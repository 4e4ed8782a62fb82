def test_picking_a_node_stepping_on_and_turning_the_search_around(visitor):
    page = visitor.turn_to("feature-selection?data=xor").page
    assert "misses x1 and x2" in visitor.finding

    page.get_by_role("button", name="Fit 7,").click()
    assert visitor.settle().link == {"data": "xor", "step": "6"}
    assert "Sealed" in visitor.panel("test").text_content()
    assert "add hint" in visitor.press("Forward").finding

    page.locator(".canvas select").select_option("backward")
    assert "keeps {x1, x2}" in visitor.settle().finding
    assert visitor.link == {"data": "xor", "search": "backward"}
