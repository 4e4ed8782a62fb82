"""Opens every lesson at a seed that the warm server has not seen, and steps those that can step."""

import asyncio
import json
import statistics
import time
from typing import Any

from benchmarks.harness import Server, serving
from benchmarks.session import Session
from mlviz.catalog import LESSONS

REPEATS = 15


async def redraw_ms(session: Session) -> float | None:
    """The median wait for a step, a moved handle or, on frontiers, an added point."""
    scene, waits = session.scene, []
    handles = [
        (mark["settings"], mark["limits"] or panel["box"])
        for panel in scene.get("panels", [])
        for mark in panel["marks"]
        if mark["kind"] == "handle"
    ]
    for repeat in range(REPEATS):
        await asyncio.sleep(0.05)
        if session.slug == "frontiers":
            waits.append(await session.edit())
        elif stepper := scene.get("stepper"):
            step = stepper["values"][repeat * len(stepper["values"]) // REPEATS]
            waits.append(await session.request({stepper["setting"]: str(step)}))
        elif handles:
            names, box = handles[0]
            spot = zip(names, session.rng.uniform(box[:2], box[2:]), strict=True)
            waits.append(await session.request({name: str(at) for name, at in spot if name}))
    return round(1000 * statistics.median(waits), 1) if waits else None


async def tour(server: Server) -> dict[str, Any]:
    await Session(server.url, 0, "").open()
    # The workers load their libraries in the background.
    await asyncio.sleep(10)
    report: dict[str, Any] = {}
    for slug in LESSONS:
        started = time.perf_counter()
        session = await Session(server.url, 0, slug, "seed=1").open()
        opened = round(1000 * (time.perf_counter() - started))
        report[slug] = {"open_ms": opened, "redraw_ms": await redraw_ms(session)}
        print(slug, report[slug], flush=True)
    return {"lessons": report, "megabytes_with_workers": round(server.family_megabytes())}


if __name__ == "__main__":
    with serving() as running:
        print(json.dumps(asyncio.run(tour(running))))
