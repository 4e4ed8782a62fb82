def test_adding_irrelevant_features_sinks_1nn_below_the_default(visitor):
    visitor.turn_to("juntas").press("Forward")
    assert visitor.link == {"irrelevant": "40"}

    visitor.click(0.96, 0.5, "accuracy")
    assert "worse than always saying no" in visitor.finding

    visitor.press("Another query")
    assert visitor.panel("bits").get_attribute("aria-label").startswith("Query 2")


def test_on_a_phone_the_bits_keep_clear_of_their_sums(new_visitor):
    phone = new_visitor(viewport={"width": 360, "height": 740}).open("juntas")
    texts = phone.panel("bits").evaluate(
        """svg => [...svg.querySelectorAll("text")].map(text => {
            const {left, right} = text.getBoundingClientRect();
            return [text.textContent, left, right];
        })"""
    )
    bits_end = max(right for text, _, right in texts if text in ("0", "1"))
    sums_start = min(left for text, left, _ in texts if " = " in text)
    assert sums_start - bits_end > 8
