"""The canvas and its controls in a second engine."""

import os
from urllib.parse import parse_qsl, urlsplit

import pytest
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

from tests.programs import path_of

pytestmark = [pytest.mark.browser, pytest.mark.needs("Firefox", "geckodriver")]
FITTED = (
    "return [...document.querySelectorAll('svg[data-fitted]')].map(each => +each.dataset.fitted)"
)
FRONTIER = "return document.querySelector('svg[data-panel] path').getAttribute('d')"


@pytest.fixture
def firefox(monkeypatch):
    # Selenium talks to its driver over loopback, and must fetch nothing.
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("SE_OFFLINE", "true")
    options = FirefoxOptions()
    options.binary_location = path_of("Firefox")
    options.add_argument("--headless")
    # Nor may Firefox call home.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    with Firefox(options, FirefoxService(path_of("geckodriver"))) as running:
        running.set_window_size(1366, 860)
        yield running


def test_firefox_draws_slides_chooses_and_goes_back(firefox, server):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait(holds):
        WebDriverWait(firefox, 120, 0.05).until(lambda _: holds())

    def link():
        return dict(parse_qsl(urlsplit(firefox.current_url).query))

    def shows(fitted, *settings):
        wait(lambda: (firefox.execute_script(FITTED), link().keys()) == (fitted, set(settings)))

    def hand():
        return ActionChains(firefox, duration=0)

    firefox.get(f"{server.url}/frontiers")
    shows([200] * 4)
    hand().move_to_element_with_offset(find("svg[data-panel] > rect"), -170, -70).click().perform()
    shows([201] * 4, "points")

    before, noise = firefox.execute_script(FRONTIER), find("input[aria-label=Noise]")
    hand().click_and_hold(noise).move_by_offset(40, 0).perform()
    wait(lambda: firefox.execute_script(FRONTIER) != before)
    assert "noise" not in link()
    hand().release().perform()
    shows([201] * 4, "points", "noise")

    find("input[aria-label=Examples]").send_keys(Keys.ARROW_LEFT)
    shows([101] * 4, "points", "noise", "n")
    find("input[value=overlay]").click()
    shows([101], "points", "noise", "n", "part")
    Select(find(".control select")).select_by_visible_text("Penguins")
    shows([240], "noise", "n", "part", "data")
    firefox.back()
    shows([101], "points", "noise", "n", "part")
    find(".presets button:last-child").click()
    shows([200] * 4)
