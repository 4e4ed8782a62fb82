def test_stepping_finishes_the_rule(visitor):
    assert "So far" in visitor.turn_to("logic-programs").finding
    assert visitor.press("Forward").finding.endswith("and no false one.")
