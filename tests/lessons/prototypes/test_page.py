def test_stepping_to_a_flipped_label_and_shuffling(visitor):
    visitor.turn_to("prototypes?step=9")
    visitor.press("Next flipped label")
    assert visitor.link == {"step": "10"}
    assert "Example 10 " in visitor.finding
    visitor.press("Forward")
    assert visitor.fitted == [11, 11, 11, 10]
    visitor.press("Shuffle")
    assert visitor.link == {"order": "1"}
    assert "Same examples, new order" in visitor.finding
