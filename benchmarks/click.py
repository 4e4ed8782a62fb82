"""From a click to four redrawn frontiers in Chromium, beside a naive baseline."""

import argparse
import json
import statistics
import tempfile
from collections.abc import Callable
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page, ViewportSize

from benchmarks.harness import ROOT, STREAMLIT, Server, chromium, serving, settle

SCREEN: ViewportSize = {"width": 1366, "height": 768}
BASELINE = [
    *STREAMLIT,
    str(ROOT / "benchmarks/baseline_app.py"),
    "--server.address=127.0.0.1",
    "--browser.gatherUsageStats=false",
    "--server.port",
]
OURS_SHOWN = "[...document.querySelectorAll('svg[data-fitted]')].map((svg) => svg.dataset.fitted)"
BASELINE_SHOWN = "[...document.querySelectorAll('.gtitle')].map((title) => title.textContent)"
# From the press of the button to the first frame in which every panel shows the new count.
STOPWATCH = """(count) => {
  window.elapsed = new Promise((done) => addEventListener("pointerdown", (press) => {
    const watch = new MutationObserver(() => {
      if (%s.filter((shown) => shown == count).length < 4) return;
      watch.disconnect();
      requestAnimationFrame(() => done(performance.now() - press.timeStamp));
    });
    const changes = { subtree: true, childList: true, attributes: true, characterData: true };
    watch.observe(document.body, changes);
  }, { once: true, capture: true }));
}"""
WARM_UP = 2


def measure(
    page: Page, server: Server, path: str, shown: str, spot: Callable[[], Any], clicks: int
) -> dict[str, float]:
    sizes: list[int] = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda f: sizes.append(len(f))))
    page.goto(f"{server.url}/{path}")
    page.wait_for_function(f"{shown}.length === 4", timeout=60_000)
    settle(page)
    count, times, cpu = int(page.evaluate(shown)[0]), [], 0.0
    for click in range(-WARM_UP, clicks):
        if click == 0:
            sizes.clear()
            cpu = server.cpu_seconds()
        count += 1
        at = spot()
        page.evaluate(STOPWATCH % shown, count)
        page.mouse.click(*at)
        times.append(page.evaluate("window.elapsed"))
        settle(page)
    return {
        "median_ms": round(statistics.median(times[WARM_UP:]), 1),
        "server_cpu_ms": round(1000 * (server.cpu_seconds() - cpu) / clicks, 1),
        "kilobytes": round(sum(sizes) / clicks / 1000, 1),
    }


def ours(browser: Browser, server: Server, n: int, k: int, clicks: int) -> dict[str, float]:
    rng = np.random.default_rng(0)
    with browser.new_page(viewport=SCREEN) as page:

        def spot() -> tuple[float, float]:
            box: Any = page.locator("svg[data-panel] > rect").first.bounding_box()
            return box["x"] + box["width"] * rng.random(), box["y"] + box["height"] * rng.random()

        return measure(page, server, f"frontiers?n={n}&k={k}", OURS_SHOWN, spot, clicks)


def baseline(browser: Browser, server: Server, n: int, k: int, clicks: int) -> dict[str, float]:
    with browser.new_page(viewport=SCREEN) as page:

        def spot() -> tuple[float, float]:
            box: Any = page.get_by_role("button", name="Add a point").bounding_box()
            return box["x"] + 20, box["y"] + 10

        return measure(page, server, f"?n={n}&k={k}", BASELINE_SHOWN, spot, clicks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=20, choices=range(1, 201), metavar="1..200")
    clicks = parser.parse_args().clicks
    report: dict[str, Any] = {}
    with (
        # Away from the project's .streamlit/, the baseline gets Streamlit's stock settings.
        tempfile.TemporaryDirectory() as elsewhere,
        serving() as tuned,
        serving(BASELINE, cwd=elsewhere) as stock,
        chromium() as browser,
    ):
        for n, k in (200, 1), (200, 5), (2000, 1):
            fast = ours(browser, tuned, n, k, clicks)
            slow = baseline(browser, stock, n, k, max(clicks // 3, 1))
            gain = {name: round(slow[name] / fast[name], 1) for name in fast}
            report[f"n={n},k={k}"] = row = {"mlviz": fast, "baseline": slow, "times_better": gain}
            print(f"{n} points, k = {k}: {row}", flush=True)

        with browser.new_page(viewport=SCREEN) as other:
            other.goto(f"{tuned.url}/learning-curves?seed=1&runs=100")
            other.wait_for_selector(".st-key-progress")
            # Its drawing would happen on another machine, so here it must not take a core.
            other.add_style_tag(content="body { display: none }")
            report["beside_a_rerun"] = ours(browser, tuned, 200, 1, clicks)
            if not other.locator(".st-key-progress [role=progressbar]").count():
                raise RuntimeError("The rerun ended before the clicks did. Use fewer --clicks.")
    print(json.dumps(report))


if __name__ == "__main__":
    main()
