"""From a click to four redrawn frontiers in Chromium, beside Plotly apps and an earlier release."""

import argparse
import json
import subprocess
import sys
import tempfile
import zipfile
from contextlib import ExitStack
from dataclasses import dataclass, field
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser

from benchmarks.harness import ROOT, STREAMLIT, Server, chromium, serving, settle, verdict
from benchmarks.stopwatch import FITTED, SCREEN, each, median, press, spot_in

EARLIER = "bd4218f"
ROUNDS, WARM_UP = 4, 2
MOST_CPU_SHARE = 0.5
CASES = [(200, 1), (200, 5), (2000, 1)]


@dataclass
class App:
    server: Server
    path: str
    shown: str
    target: str
    clicks: int
    times: list[float] = field(default_factory=list)
    cpu: float = 0
    received: int = 0

    def round(self, browser: Browser, query: str, seed: int) -> None:
        rng, sizes = np.random.default_rng(seed), list[int]()
        with browser.new_page(viewport=SCREEN) as page:
            page.on("websocket", lambda s: s.on("framereceived", lambda f: sizes.append(len(f))))
            page.goto(f"{self.server.url}/{self.path}?{query}")
            page.wait_for_function(f"{self.shown}.length === 4", timeout=60_000)
            settle(page)
            for click in range(-WARM_UP, self.clicks):
                if click == 0:
                    sizes.clear()
                    self.cpu -= self.server.cpu_seconds()
                spot = spot_in(page, self.target, *rng.uniform(0.02, 0.98, 2))
                self.times += [press(page, spot, self.shown)] * (click >= 0)
                settle(page)
            self.cpu += self.server.cpu_seconds()
            self.received += sum(sizes)

    def figures(self) -> dict[str, float]:
        return {
            "clicks": len(self.times),
            "median_ms": median(self.times),
            "server_cpu_ms": round(1000 * self.cpu / len(self.times), 1),
            "kilobytes": round(self.received / len(self.times) / 1000, 1),
        }


def plotly_app(name: str) -> list[str]:
    options = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.port"]
    return [*STREAMLIT, str(ROOT / "benchmarks" / name), *options]


def unpack_earlier(folder: Path) -> Path:
    command = ["git", "archive", "--format=zip", EARLIER]
    archive = subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(BytesIO(archive.stdout)) as files:
        files.extractall(folder)
    return folder


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clicks", type=int, default=15, choices=range(3, 201), metavar="3..200")
    clicks = parser.parse_args().clicks
    report: dict[str, Any] = {}
    with ExitStack() as stack:
        # Away from the project's .streamlit/, an app gets Streamlit's stock settings.
        elsewhere = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        ours = stack.enter_context(serving())
        earlier = stack.enter_context(serving(cwd=unpack_earlier(elsewhere / EARLIER)))
        stock = stack.enter_context(serving(plotly_app("baseline_app.py"), cwd=elsewhere))
        tuned = stack.enter_context(serving(plotly_app("tuned_baseline_app.py")))
        browser = stack.enter_context(chromium())
        canvas, button = "svg[data-panel] > rect", "button:has-text('Add a point') p"
        for n, k in CASES:
            apps = {
                "mlviz": App(ours, "frontiers", FITTED, canvas, clicks),
                EARLIER: App(earlier, "frontiers", FITTED, canvas, clicks),
                "tuned": App(
                    tuned, "", each(".annotation-text", "each.textContent"), button, clicks // 3
                ),
                "stock": App(stock, "", each(".gtitle", "each.textContent"), button, clicks // 3),
            }
            # In turns, so that a slow minute of the machine's falls on all alike.
            for seed in range(ROUNDS):
                for app in apps.values():
                    app.round(browser, f"n={n}&k={k}", seed)
            row: dict[str, Any] = {name: app.figures() for name, app in apps.items()}
            for name in "tuned", "stock":
                row[name]["times_slower"] = round(
                    row[name]["median_ms"] / row["mlviz"]["median_ms"], 1
                )
            row["cpu_share"] = round(apps["mlviz"].cpu / apps[EARLIER].cpu, 2)
            report[f"n={n},k={k}"] = row
            print(f"{n} points, k = {k}: {row}", flush=True)
    print(json.dumps(report))
    return verdict(
        {c: row["cpu_share"] <= MOST_CPU_SHARE for c, row in report.items() if c.endswith("k=1")}
    )


if __name__ == "__main__":
    sys.exit(main())
