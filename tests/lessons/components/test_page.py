import mlviz


def test_a_learner_on_the_map_runs_and_a_bad_swap_is_put_right(visitor):
    page = visitor.turn_to("components").page
    visitor.press("CN2 rules").press("Watch these three parts learn")
    assert "beam search made" in visitor.finding
    page.get_by_role("combobox", name="Optimizer").select_option("quasi-newton")
    assert "a rule has none" in visitor.settle().finding
    visitor.press("Switch to Greedy search")
    assert visitor.link["optimizer"] == "greedy"
    assert mlviz.lesson("components", **visitor.link).view.finding in visitor.finding
