def test_a_handle_slides_up_and_down_and_a_click_beside_it_adds_an_example(visitor):
    visitor.turn_to("regression").drag((1 / 6, 0.4), (0.4, 0.65), "fit")
    assert set(visitor.link) == {"left"}
    assert abs(float(visitor.link["left"]) + 0.6) < 0.03
    assert visitor.click(0.5, 0.05, "fit").fitted == [13]
