"""A change of axis on a table of 2,000 columns, against one of 5, in Chromium.

Run with `python -m benchmarks.wide_table`. The last line is JSON; a missed budget exits with 1.
"""

import asyncio
import json
import sys
import time
from statistics import median
from typing import Any

import numpy as np
import pandas as pd
from playwright.sync_api import Browser

from benchmarks.harness import Server, chromium, serving, settle
from benchmarks.session import Session

ROWS, NARROW, WIDE = 3000, 5, 2000
MAX_RATIO = 2
WIRE = "document.querySelector('.stage').stage.wire"


def table(columns: int) -> bytes:
    """Its first columns and its class are the same at any width."""
    values = np.random.default_rng(0).normal(size=(columns - 1, ROWS)).round(2).T
    frame = pd.DataFrame(values).add_prefix("x")
    return frame.assign(label=np.where(values[:, 0] > 0, "a", "b")).to_csv(index=False).encode()


def axis_changes(server: Server, browser: Browser, columns: int) -> tuple[float, float]:
    """The median seconds until the new picture, and of the server's CPU."""
    page = browser.new_page()
    page.goto(f"{server.url}/your-data?learners=naive-bayes")
    settle(page)
    file: Any = {"name": "mine.csv", "mimeType": "text/csv", "buffer": table(columns)}
    page.set_input_files("input[type=file]", file)
    settle(page)
    seconds, cpu = [], []
    for seed in range(3):
        page.goto(f"{server.url}/frontiers?data=own&seed={seed}")
        settle(page)
        for name in ("x1", "x2", "x3"):
            version = page.evaluate(f"{WIRE}.latest.version")
            started, used = time.perf_counter(), server.cpu_seconds()
            page.get_by_role("combobox", name="Up").select_option(label=name)
            page.wait_for_function(f"{WIRE}.idle && {WIRE}.latest.version > {version}")
            seconds.append(time.perf_counter() - started)
            settle(page)
            cpu.append(server.cpu_seconds() - used)
    page.close()
    return median(seconds), median(cpu)


async def bystander_clicks(server: Server) -> dict[str, Any]:
    """While another visitor's wide table is read, reported on and ranked."""
    bystander, data = await Session(server.url, 0).open(), table(WIDE)
    alone = [await bystander.edit(keep=5) for _ in range(30)]
    owner, seconds = await Session(server.url, 1, "your-data").open(), {}

    async def own() -> None:
        started = time.perf_counter()
        await owner.upload("mine.csv", data)
        await owner.turn_to("your-data", "data=own")
        reported = time.perf_counter()
        await owner.turn_to("frontiers", "data=own")
        seconds["report"] = round(reported - started, 1)
        seconds["frontiers"] = round(time.perf_counter() - reported, 1)

    owning, clicks = asyncio.create_task(own()), []
    while not owning.done():
        clicks.append(await bystander.edit(keep=5))
        await asyncio.sleep(0.1)
    owning.result()
    if owner.scene["panels"][0]["fitted"] != 0.7 * ROWS:
        raise RuntimeError("The table did not reach the lesson.")
    return {
        "owner_seconds": seconds,
        "click_alone_ms": round(1000 * median(alone)),
        "click_ms": [round(1000 * value) for value in np.percentile(clicks, [50, 95, 100])],
    }


def main() -> int:
    with serving() as server:
        report = asyncio.run(bystander_clicks(server))
        with chromium() as browser:
            narrow, wide = (axis_changes(server, browser, columns) for columns in (NARROW, WIDE))
    ratios = [w / n for w, n in zip(wide, narrow, strict=True)]
    report |= {
        "narrow_ms": round(1000 * narrow[0]),
        "wide_ms": round(1000 * wide[0]),
        "ratio": round(ratios[0], 2),
        "server_cpu_ratio": round(ratios[1], 2),
        "passed": max(ratios) <= MAX_RATIO,
    }
    print(json.dumps(report))
    return 0 if report["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())
