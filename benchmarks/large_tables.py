"""The server's memory while ten visitors each load a 39 MB table, and after they have left.

Run with `python -m benchmarks.large_tables`. The last line is JSON; a missed budget exits with 1.
"""

import asyncio
import json
import sys
import time
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.harness import Server, serving
from benchmarks.session import Session
from mlviz.ui.table_budget import DEFAULT_MEGABYTES

VISITORS, ROWS, FEATURES = 10, 196_000, 25
MOST_LEFT_OVER, LEAVING_SECONDS = 150, 60


def table() -> bytes:
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(50, 20, (ROWS, FEATURES)).round(4)).add_prefix("x")
    return frame.assign(label=np.where(frame["x0"] > 50, "a", "b")).to_csv(index=False).encode()


async def visit(session: Session, data: bytes) -> tuple[int, float]:
    """Loads the table, trying again if refused, and sees its report and its frontiers."""
    started, refusals = time.perf_counter(), 0
    while await session.upload("mine.csv", data):
        refusals += 1
    for slug in "your-data", "frontiers":
        await session.turn_to(slug, "data=own")
    if session.scene["panels"][0]["fitted"] != 2100:
        raise RuntimeError("The table did not reach the lesson.")
    return refusals, time.perf_counter() - started


async def measure(server: Server) -> dict[str, Any]:
    data, bystander = table(), await Session(server.url, VISITORS).open()
    sessions = [await Session(server.url, seed, "your-data").open() for seed in range(VISITORS)]
    alone = [await bystander.edit(keep=5) for _ in range(30)]
    began, family_began = server.megabytes(), server.family_megabytes()
    loading = asyncio.gather(*(visit(session, data) for session in sessions))
    peak, family_peak, clicks = began, family_began, []
    while not loading.done():
        clicks.append(await bystander.edit(keep=5))
        for _ in range(5):
            peak = max(peak, server.megabytes())
            await asyncio.sleep(0.05)
        family_peak = max(family_peak, await asyncio.to_thread(server.family_megabytes))
    refusals, waits = zip(*loading.result(), strict=True)
    await asyncio.gather(*(session.close() for session in sessions))
    await asyncio.sleep(LEAVING_SECONDS)
    left_over = server.family_megabytes() - family_began
    return {
        "file_mb": round(len(data) / 1e6, 1),
        "budget_mb": DEFAULT_MEGABYTES,
        "began_mb": round(began),
        "peak_growth_mb": round(peak - began),
        "peak_growth_with_workers_mb": round(family_peak - family_began),
        "left_over_mb": round(left_over),
        "refusals": sum(refusals),
        "seconds_until_seen": [round(min(waits)), round(max(waits))],
        "click_alone_ms": round(1000 * np.median(alone)),
        "click_ms": [round(1000 * value) for value in np.percentile(clicks, [50, 95, 100])],
        "passed": peak - began <= DEFAULT_MEGABYTES and left_over <= MOST_LEFT_OVER,
    }


def main() -> int:
    with serving() as server:
        report = asyncio.run(measure(server))
    print(json.dumps(report))
    return 0 if report["passed"] else 1


if __name__ == "__main__":
    sys.exit(main())
