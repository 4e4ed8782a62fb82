import mlviz


def test_a_click_tries_a_setting_and_the_sealed_set_has_the_last_word(visitor):
    visitor.turn_to("generalization?part=tuning&tries=0")
    visitor.click(0.025, 0.95, "test")
    assert visitor.link["tried"] == "1"
    assert "Your one try" in visitor.finding
    visitor.click(0.5, 0.5, "sealed")
    assert visitor.link["opened"] == "true"
    assert mlviz.lesson("generalization", **visitor.link).view.finding in visitor.finding
    visitor.press("Forward")
    assert "opened" not in visitor.link
