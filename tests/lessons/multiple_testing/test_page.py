import mlviz


def test_a_fund_is_followed_and_the_years_step(visitor):
    page = visitor.turn_to("multiple-testing?funds=9&years=2&step=1").page
    visitor.click(0.5, 0.42, "funds")
    assert visitor.link["fund"] == "5"
    visitor.press("Forward")
    outcome = mlviz.lesson("multiple-testing", **visitor.link)
    assert "Would you invest?" in outcome.view.finding
    assert outcome.view.finding in visitor.finding
    assert page.get_by_text(f"yours won {outcome.result.value.wins[2, 4]} of 2").is_visible()
