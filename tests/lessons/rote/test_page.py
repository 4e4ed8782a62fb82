from playwright.sync_api import expect


def test_playing_a_move_then_a_taken_square_then_training(visitor):
    visitor.turn_to("rote").click(0.5, 0.5, "board")
    assert visitor.link == {"game": "15"}
    assert visitor.finding.startswith("It met this position")

    visitor.click(0.5, 0.5, "board")
    expect(visitor.page.locator(".complaint")).to_contain_text("That square is taken.")
    assert visitor.link == {"game": "15"}

    visitor.press("Forward")
    assert visitor.link == {"game": "15", "games": "1000"}

    visitor.press("Try to stump it")
    assert "It never met this position" in visitor.finding
