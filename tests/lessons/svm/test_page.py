def test_only_an_example_in_the_strip_moves_the_line(visitor):
    visitor.turn_to("svm").click(0.05, 0.5, "svm")
    assert visitor.finding.endswith("Your edits have not changed it.")
    assert visitor.click(0.55, 0.5, "svm").finding.endswith("Your edits have changed it.")
