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


def test_a_drawn_example_arrives_last_at_every_learner(visitor):
    visitor.turn_to("prototypes?step=7").click(0.9, 0.1, "ib1")
    assert visitor.link.keys() == {"points"}
    assert visitor.fitted == [201] * 4
