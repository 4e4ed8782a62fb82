import mlviz


def test_dropping_rough_functions_by_a_click_or_a_step_separates_the_learners(visitor):
    visitor.turn_to("no-free-lunch")
    assert "every learner averages exactly 50%" in visitor.finding
    visitor.press("Keep up to 5 clashes")
    assert mlviz.lesson("no-free-lunch", limit=5).view.finding in visitor.finding
    visitor.press("Forward")
    assert visitor.link == {"limit": "4"}
    assert "the 48 smoothest functions" in visitor.finding
