def test_two_clicks_make_an_arrow_and_one_observes(visitor):
    visitor.turn_to("bayes-nets?part=arrows").press("Fever").press("Chills")
    assert visitor.link["arrows"] == "1-3"
    assert "the surprise falls" in visitor.finding

    visitor.turn_to("bayes-nets?part=beliefs").press("Sneezing").press("Allergy")
    assert "explains the sneezing away" in visitor.finding
