import pytest

from mlviz.catalog import LESSONS


@pytest.mark.parametrize("slug", LESSONS)
def test_the_main_picture_is_whole_and_large_and_every_preset_opens(visitor, slug):
    page = visitor.open(slug).page
    assert page.locator("h1").inner_text() == LESSONS[slug].title
    box = page.locator('.canvas .panels, [class*="st-key-charts-"]').first.bounding_box()
    assert box["y"] + box["height"] <= 768
    assert box["height"] >= 330
    assert box["width"] >= 900
    for preset in LESSONS[slug].presets:
        visitor.press(preset.label)
        assert visitor.link == LESSONS[slug].settings(**preset.settings).link()
        assert visitor.finding
        assert page.locator(".complaint, [data-testid=stAlert]").count() == 0
