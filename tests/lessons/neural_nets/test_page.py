def test_playing_trains_it_and_the_link_gives_the_same_network(visitor):
    page = visitor.turn_to("neural-nets?epoch=0").page
    page.get_by_role("button", name="Play").click()
    page.wait_for_function(
        "parseInt(document.querySelector('.stepper output').value.slice(6)) >= 5"
    )
    paused = visitor.press("Pause").finding
    assert paused.startswith(f"After {visitor.link['epoch']} epochs")
    assert visitor.reload().finding == paused

    visitor.press("Unit 2 of hidden layer 1")
    assert (visitor.link["unit"], visitor.finding[:9]) == ("1.2", "This unit")
