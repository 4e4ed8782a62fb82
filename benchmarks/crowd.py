"""The CPU that a crowd costs: ten on one heavy link, and thirty on an experiment each."""

import asyncio
import json
import sys
from typing import Any

from benchmarks.harness import Server, serving, verdict
from benchmarks.session import Session

HEAVY_LINKS = {
    "frontiers": "n=2000&noise=1&classes=5&panel2=forest&panel3=rules&panel4=neural-net",
    "learning-curves": "runs=3",
}
TOGETHER, MAX_RATIO = 10, 3
WAITING, WAITING_SECONDS = 30, 30


async def opening(server: Server, slug: str, query: str, visitors: int) -> float:
    """The CPU seconds of the server and its workers until all have the picture."""
    before = server.cpu_seconds()
    sessions = [Session(server.url, seed, slug, query) for seed in range(visitors)]
    await asyncio.gather(*(session.open() for session in sessions))
    spent = server.cpu_seconds() - before
    await asyncio.gather(*(session.close() for session in sessions))
    return round(spent, 2)


async def waiting(server: Server) -> dict[str, float]:
    sessions = [await Session(server.url, n, "learning-curves").open() for n in range(WAITING)]
    everyone, own = server.cpu_seconds(), server.own_cpu_seconds()
    await asyncio.gather(
        *(
            session.request({"seed": str(100 + n), "runs": "100"}, patience=WAITING_SECONDS)
            for n, session in enumerate(sessions)
        )
    )
    everyone, own = server.cpu_seconds() - everyone, server.own_cpu_seconds() - own
    await asyncio.gather(*(session.close() for session in sessions))
    return {"server_cpu_s": round(own, 1), "workers_cpu_s": round(everyone - own, 1)}


async def measure(server: Server) -> dict[str, Any]:
    report: dict[str, Any] = {}
    for slug, query in HEAVY_LINKS.items():
        await opening(server, slug, "", 1)
        one = await opening(server, slug, f"{query}&seed=1", 1)
        ten = await opening(server, slug, f"{query}&seed=2", TOGETHER)
        report[slug] = {"one_cpu_s": one, "ten_cpu_s": ten, "ratio": round(ten / one, 2)}
    return report | {"thirty": await waiting(server)}


def main() -> int:
    with serving() as server:
        report = asyncio.run(measure(server))
    print(json.dumps(report))
    held = {slug: report[slug]["ratio"] <= MAX_RATIO for slug in HEAVY_LINKS}
    thirty = report["thirty"]
    return verdict(held | {"thirty": thirty["server_cpu_s"] < thirty["workers_cpu_s"]})


if __name__ == "__main__":
    sys.exit(main())
