import mlviz


def test_the_query_drags_the_search_steps_back_and_an_example_is_added(visitor):
    page = visitor.turn_to("kd-tree?query_x=4.5&query_y=3&step=2").page
    visitor.drag((0.5, 0.5), (0.2, 0.8), "plane")
    link = visitor.link
    assert link.keys() == {"query_x", "query_y"}
    assert abs(float(link["query_x"]) - 1.8) < 0.1
    assert mlviz.lesson("kd-tree", **link).view.finding in visitor.finding
    visitor.press("Back")
    assert "prune 24 examples" in page.locator(".stepper output").inner_text()
    visitor.click(0.9, 0.1, "plane")
    assert visitor.fitted == [49]
