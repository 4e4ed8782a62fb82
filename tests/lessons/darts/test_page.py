def test_throwing_a_dart_then_all_and_picking_one(visitor):
    visitor.turn_to("darts").press("Throw one")
    assert visitor.link == {"thrown": "1", "dart": "1"}

    visitor.press("Throw all 100")
    assert "steady but wrong" in visitor.finding

    # This board's darts crowd its bullseye.
    visitor.click(0.5, 0.5, "board-15-nn")
    assert visitor.finding.startswith(f"Dart {visitor.link['dart']}'s fits miss")


def test_adding_an_example_turns_fresh_samples_into_resamples(visitor):
    visitor.turn_to("darts?part=classes")
    assert "+ noise" not in visitor.finding
    visitor.click(0.05, 0.95, "fits-learner1")
    assert visitor.fitted == [101, 101]
    assert "bias + noise" in visitor.finding
