def test_a_split_by_hand_gets_past_xor_and_the_growth_can_be_replayed(visitor):
    visitor.turn_to("grow-a-tree?data=xor&sample=full")
    assert "stops at the root" in visitor.finding
    visitor.press("Split on x1")
    assert visitor.link["splits"] == "1"
    assert "Your tree has 4 leaves" in visitor.finding
    visitor.press("Go to the question x1?")
    assert "sends 8 to no and 8 to yes" in visitor.finding
    visitor.press("Back")
    assert "would have stopped here" in visitor.finding
