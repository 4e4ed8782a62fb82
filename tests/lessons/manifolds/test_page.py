def test_a_click_on_a_digit_shows_its_neighbors(visitor):
    visitor.turn_to("manifolds").click(0.74, 0.07, "digits")
    assert visitor.link == {"example": "7"}
    assert visitor.panel("digits").get_by_text("class 7").count() == 6
