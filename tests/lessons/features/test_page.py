import mlviz


def test_a_feature_is_added_and_the_lifted_examples_are_turned(visitor):
    visitor.turn_to("features?data=xor").press("Use x × y")
    assert (
        mlviz.lesson("features", "xor", features="product,radius").view.finding in visitor.finding
    )
    floor = visitor.panel("lifted").locator("svg path").first
    before = floor.get_attribute("d")
    visitor.drag((0.9, 0.8), (0.25, 0.5), "lifted")
    assert abs(float(visitor.link["turn"]) - 90) < 3
    assert abs(float(visitor.link["tilt"]) - 40) < 3
    assert floor.get_attribute("d") != before
