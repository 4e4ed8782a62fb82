def test_building_a_concept_by_clicking_and_labeling_a_new_shape(visitor):
    visitor.turn_to("concepts").press("circle").press("OR")
    assert visitor.link == {"conditions": "blue,large,circle", "join": "or"}
    assert "28 of the 36" in visitor.finding

    # The second example always belongs.
    visitor.open("concepts?part=guess&step=1").press("It belongs")
    assert visitor.finding.startswith("Right")
    visitor.press("Next shape")
    assert visitor.link == {"part": "guess", "step": "2"}
