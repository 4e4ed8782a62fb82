"""Times a press in Chromium, from the button going down to the first frame with its effect."""

import statistics
from collections.abc import Sequence
from typing import Any

from playwright.sync_api import Page, ViewportSize

SCREEN: ViewportSize = {"width": 1366, "height": 768}
STOPWATCH = """() => {
  const shown = () => %s;
  const before = shown();
  window.elapsed = new Promise((done) => addEventListener("pointerdown", (press) => {
    const watch = new MutationObserver(() => {
      const now = shown();
      if (!now.length || now.some((each, i) => each === before[i])) return;
      watch.disconnect();
      requestAnimationFrame(() => done(performance.now() - press.timeStamp));
    });
    const changes = { subtree: true, childList: true, attributes: true, characterData: true };
    watch.observe(document.body, changes);
  }, { once: true, capture: true }));
}"""


def each(selector: str, value: str) -> str:
    """JavaScript for one text from each panel. A press is answered when all of them are new."""
    return f"[...document.querySelectorAll('{selector}')].map((each) => {value})"


FITTED = each("svg[data-fitted]", "each.dataset.fitted")


def press(page: Page, spot: tuple[float, float], shown: str) -> float:
    page.evaluate(STOPWATCH % shown)
    page.mouse.click(*spot)
    return float(page.evaluate("window.elapsed"))


def spot_in(page: Page, selector: str, across: float, down: float) -> tuple[float, float]:
    box: Any = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] * across, box["y"] + box["height"] * down


def median(values: Sequence[float]) -> float:
    return round(statistics.median(values), 1)
