import mlviz


def test_gathering_examples_overturns_the_clever_learner(visitor):
    visitor.turn_to("more-data?more=100")
    assert visitor.finding.startswith("The clever learner wins")
    for _ in range(3):
        visitor.press("Forward")
    assert visitor.link == {"more": "800"}
    assert visitor.fitted == [800, 100]
    assert visitor.finding.startswith("More data wins")
    assert mlviz.lesson("more-data", more=800).view.finding in visitor.finding
