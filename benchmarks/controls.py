"""The Noise slider and the choice of part against a click, in Chromium, with nothing cached."""

import json
import sys
import time

import numpy as np
from playwright.sync_api import Page

from benchmarks.harness import chromium, serving, settle, verdict
from benchmarks.stopwatch import FITTED, SCREEN, each, median, press, spot_in

ROUNDS, MAX_RATIO = 30, 1.5
SLIDER = "input[aria-label=Noise]"
DRAWN = each("svg[data-panel]", "each.innerHTML")
PANELS = each("svg[data-panel]", "each.dataset.panel")
COUNT_FRAMES = """() => {
  window.frames_ = 0;
  const plot = document.querySelector("svg[data-panel] > svg");
  new MutationObserver(() => frames_++).observe(plot, { childList: true });
}"""


def frames_while_held(page: Page) -> float:
    """A second, while the hand sweeps to and fro."""
    spots = [spot_in(page, SLIDER, across, 0.5) for across in np.linspace(0.05, 0.95, 19)]
    page.evaluate(COUNT_FRAMES)
    page.mouse.move(*spots[0])
    page.mouse.down()
    started = time.perf_counter()
    for spot in [*spots, *spots[-2:0:-1]] * 4:
        page.mouse.move(*spot)
    rate = page.evaluate("frames_") / (time.perf_counter() - started)
    page.mouse.up()
    return round(float(rate), 1)


def main() -> int:
    rng = np.random.default_rng(0)
    times: dict[str, list[float]] = {"click": [], "slider": [], "part": []}
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport=SCREEN)
        page.goto(f"{server.url}/frontiers")
        for round_ in range(ROUNDS):
            # Each round's new point makes every view in it one that nobody has seen.
            for name, selector, spot, shown in [
                ("click", "svg[data-panel] > rect", tuple(rng.uniform(0.02, 0.98, 2)), FITTED),
                ("slider", SLIDER, (0.12 if round_ % 2 else 0.36, 0.5), DRAWN),
                ("part", "input[value=overlay]", (0.5, 0.5), PANELS),
                ("", "svg[data-panel] > rect", tuple(rng.uniform(0.02, 0.98, 2)), FITTED),
                ("part", "input[value=panels]", (0.5, 0.5), PANELS),
            ]:
                settle(page)
                waited = press(page, spot_in(page, selector, *spot), shown)
                times.get(name, []).append(waited)
        settle(page)
        report = {f"{name}_ms": median(values) for name, values in times.items()}
        report["frames_a_second_while_held"] = frames_while_held(page)
    ratios = {n: round(report[f"{n}_ms"] / report["click_ms"], 2) for n in ("slider", "part")}
    print(json.dumps(report | ratios))
    return verdict({name: ratio <= MAX_RATIO for name, ratio in ratios.items()})


if __name__ == "__main__":
    sys.exit(main())
