"""300 phones join, answer, draw and throw darts, while a lecturer in Chromium keeps clicking."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.harness import MLVIZ, ROOT, Server, chromium, serving, settle, verdict
from benchmarks.stopwatch import SCREEN, median, press, spot_in
from mlviz.data.drawing import STEPS, Drawing

COURSE = """format = 2
title = "A hall"
[[lecture]]
id = "hall"
title = "A hall"
step = [
  { lesson = "frontiers" },
  { lesson = "frontiers", ask = "Which?", options = ["One", "Two", "Three"] },
  { lesson = "frontiers", room = "draw" },
  { lesson = "darts", settings = { part = "room" }, room = "darts" },
]
"""
MOST_SECONDS = {"join": 10, "ask": 5}
MOST_SLOWER, MOST_BYTES = 2, 60_000
# Over how many seconds the phones act: as people would, and all in the same instant.
PACES = {"paced": {"join": 8, "ask": 4, "draw": 4, "darts": 4}, "at once": Counter[str]()}
USUAL_CLICKS, PAUSE_SECONDS = 30, 0.1
DRAWING = "document.querySelector('.stage').stage.canvas.scene.editor.value"
# The lecturer's own points, all of class A, that the frontiers on screen were fitted on.
OWN_POINTS = (
    f"[({DRAWING}.match(/.{{5}}/g) ?? []).filter((word) => 'AQgw'.includes(word[4])).length]"
)
PLANE = "svg[data-panel] > rect"


def click(page: Page, rng: np.random.Generator) -> float:
    spot = spot_in(page, PLANE, *rng.uniform(0.02, 0.98, 2))
    took = press(page, spot, OWN_POINTS)
    time.sleep(PAUSE_SECONDS)
    return took


def lost(page: Page, what: str, values: list[Any]) -> int:
    """How many of what the phones sent the projector lacks."""
    if what == "join":
        page.get_by_role("button", name=f"{len(values)} phones").wait_for()
        return 0
    if what == "ask":
        page.keyboard.press("PageDown")
        bars = [int(bar) for bar in page.locator(".asked output").all_inner_texts()]
        return int(np.abs(np.bincount(values) - bars).sum())
    if what == "darts":
        return len(values) - int(page.locator(".stepper output").inner_text().split()[0])
    drawn = Drawing.read(page.evaluate(DRAWING))
    width = page.evaluate(DRAWING.replace("value", "width"))
    spots = (0.5 + (drawn.unit_points[drawn.classes == 1] - 0.5) / [width, 1]) * STEPS
    gaps = np.abs(np.array(values)[:, None, :2] - spots).max(axis=2).min(axis=1)
    return int((gaps > 2).sum()) + abs(len(spots) - len(values))


def lecture(browser: Browser, url: str, count: int, pace: Any) -> dict[str, Any]:
    rng, report = np.random.default_rng(0), dict[str, Any]()
    with browser.new_page(viewport=SCREEN) as page, ThreadPoolExecutor(1) as listener:
        page.goto(f"{url}/lecture?id=hall")
        settle(page)
        usual = report["usual_click_ms"] = median([click(page, rng) for _ in range(USUAL_CLICKS)])
        page.keyboard.press("r")
        page.get_by_role("button", name="Open a room").click()
        page.get_by_role("button", name="0 phones").wait_for()
        address = f"{url}/join/{page.locator('.letters').inner_text()}"
        page.keyboard.press("Escape")
        command = [sys.executable, "-m", "benchmarks.phones", address, str(count)]
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, cwd=ROOT, **pipes) as hall:
            assert hall.stdin and hall.stdout and hall.stdout.readline()
            # Real phones take none of this machine's time.
            os.setpriority(os.PRIO_PROCESS, hall.pid, 19)
            for what in "join", "ask", "draw", "darts":
                if what == "darts" and not pace[what]:
                    # Or the phones' fits would be those that the server has kept.
                    page.get_by_role("button", name="New sample").click()
                    time.sleep(1)
                print(json.dumps([what, pace[what]]), file=hall.stdin, flush=True)
                done, clicks = listener.submit(hall.stdout.readline), list[float]()
                while what != "darts" and not done.done():
                    clicks.append(click(page, rng))
                said = json.loads(done.result())
                time.sleep(0.5)
                settle(page)
                row = {
                    "seconds": round(said["seconds"], 1),
                    "lost": lost(page, what, said["values"]),
                }
                if clicks:
                    row |= {"clicks": len(clicks), "slowest_ms": round(max(clicks))}
                    row["times_usual"] = round(median(clicks) / usual, 2)
                report |= {what: row, "phone_bytes": said["bytes"]}
                page.keyboard.press("PageDown")
                settle(page)
    return report


def await_calm(server: Server) -> None:
    """A new server computes each lesson's opening view, which would slow the usual click."""
    before = -np.inf
    while (now := server.cpu_seconds()) - before > 0.1:
        before = now
        time.sleep(1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--phones", type=int, default=300, choices=range(3, 1001), metavar="3..1000"
    )
    count, held = parser.parse_args().phones, {}
    with tempfile.TemporaryDirectory() as folder:
        (course := Path(folder, "hall.toml")).write_text(COURSE)
        with (
            serving([*MLVIZ[:-1], "--course", str(course), "--port"]) as server,
            chromium() as browser,
        ):
            await_calm(server)
            for name, pace in PACES.items():
                report = lecture(browser, server.url, count, pace)
                print(f"{name}: {json.dumps(report)}", flush=True)
                held[f"{name}: the page's size"] = report["phone_bytes"] < MOST_BYTES
                for what in "join", "ask", "draw", "darts":
                    row = report[what]
                    held[f"{name}: {what}"] = (
                        not row["lost"]
                        and row["seconds"] <= MOST_SECONDS.get(what, np.inf)
                        # A rush is over in one to three clicks, which are only reported.
                        and (not pace[what] or row.get("times_usual", 1) <= MOST_SLOWER)
                    )
    return verdict(held)


if __name__ == "__main__":
    sys.exit(main())
