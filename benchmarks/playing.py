"""A network's training played in Chromium against a drag, and a click beside ten who play it."""

import asyncio
import json
import sys
import time
from itertools import cycle
from typing import Any
from urllib.parse import urlencode

import numpy as np
from playwright.sync_api import Page

from benchmarks.controls import COUNT_FRAMES
from benchmarks.harness import chromium, serving, settle, verdict
from benchmarks.session import Session
from benchmarks.stopwatch import SCREEN, spot_in
from mlviz.lessons.neural_nets import SPIRALS

SECONDS, PLAYERS, CLICKS = 6, 10, 100
LEAST_FRAMES, MAX_RATIO = 0.5, 3
NETWORKS: dict[str, dict[str, Any]] = {"circles": {"epoch": 0}, "spirals": SPIRALS | {"epoch": 0}}


def frames_while_dragging(page: Page) -> float:
    """A second, with a point that goes round and round."""
    turns = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    plot = "svg[data-panel] > rect"
    spots = [spot_in(page, plot, 0.5 + 0.4 * np.cos(t), 0.5 + 0.4 * np.sin(t)) for t in turns]
    page.mouse.move(*spots[-1])
    page.mouse.down()
    page.evaluate(COUNT_FRAMES)
    started, way = time.perf_counter(), cycle(spots)
    while time.perf_counter() - started < SECONDS:
        page.mouse.move(*next(way))
    rate = page.evaluate("frames_") / (time.perf_counter() - started)
    page.mouse.up()
    return round(float(rate), 1)


def frames_while_playing(page: Page) -> float:
    page.get_by_role("button", name="Play").click()
    page.evaluate(COUNT_FRAMES)
    started = time.perf_counter()
    page.wait_for_timeout(1000 * SECONDS)
    return round(float(page.evaluate("frames_") / (time.perf_counter() - started)), 1)


async def play(session: Session, waits: list[float]) -> None:
    """As the page does: the next epoch when its time has come and the last one is drawn."""
    stepper = session.scene["stepper"]
    for epoch in cycle(stepper["values"]):
        waits.append(await session.request({"epoch": str(epoch)}, moving=True))
        await asyncio.sleep(stepper["seconds"] - waits[-1] % stepper["seconds"])


async def clicks_ms(session: Session) -> list[float]:
    """The median, and the 95th percentile."""
    waits = []
    for _ in range(CLICKS):
        await asyncio.sleep(0.2)
        waits.append(await session.edit(keep=5))
    return list((1000 * np.percentile(waits, [50, 95])).round(1).tolist())


async def beside_players(url: str) -> dict[str, Any]:
    """Each player trains a network of their own on the spirals."""
    clicker = await Session(url, 0).open()
    alone, waits = await clicks_ms(clicker), list[float]()
    links = [urlencode(NETWORKS["spirals"] | {"seed": seed}) for seed in range(1, PLAYERS + 1)]
    players = [await Session(url, n, "neural-nets", link).open() for n, link in enumerate(links, 1)]
    started, playing = time.perf_counter(), [asyncio.create_task(play(p, waits)) for p in players]
    beside = await clicks_ms(clicker)
    each = len(waits) / PLAYERS / (time.perf_counter() - started)
    if failed := [task for task in playing if not task.cancel()]:
        failed[0].result()
    return {
        "click_alone_ms": alone,
        "click_beside_players_ms": beside,
        "click_ratios": [round(wait / alone[0], 2) for wait in beside],
        "each_players_frames": round(each, 1),
    }


def main() -> int:
    with serving() as server:
        with chromium() as browser:
            page = browser.new_page(viewport=SCREEN)
            page.goto(f"{server.url}/frontiers")
            settle(page)
            frames = {"dragging": frames_while_dragging(page)}
            for name, settings in NETWORKS.items():
                page.goto(f"{server.url}/neural-nets?{urlencode(settings)}")
                settle(page)
                frames[name] = frames_while_playing(page)
        report = asyncio.run(beside_players(server.url))
    print(json.dumps({"frames_a_second": frames, **report}))
    smooth = {name: frames[name] >= LEAST_FRAMES * frames["dragging"] for name in NETWORKS}
    return verdict(smooth | {"click": max(report["click_ratios"]) <= MAX_RATIO})


if __name__ == "__main__":
    sys.exit(main())
