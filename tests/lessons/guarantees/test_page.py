import mlviz


def test_an_example_arrives_the_truth_drags_and_the_argument_moves_on(visitor):
    visitor.turn_to("guarantees").press("Forward")
    assert visitor.fitted == [20]
    visitor.drag((0.8, 0.3), (0.6, 0.1), "plane")
    visitor.press("To step 2")
    link = visitor.link
    assert (round(float(link["x2"])), round(float(link["y2"])), link["stage"]) == (6, 9, "one")
    assert mlviz.lesson("guarantees", **link).view.finding in visitor.finding
