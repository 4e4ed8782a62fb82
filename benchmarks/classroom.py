"""A class at work: real websocket sessions, each editing about every ten seconds."""

import argparse
import asyncio
import json
import statistics
import sys
import time
from typing import Any

import numpy as np
from websockets.exceptions import ConnectionClosed, WebSocketException

from benchmarks.harness import Server, class_site, serving
from benchmarks.session import Session

THINK_SECONDS = 10
LONE_EDITS = 30
FAILURES = (OSError, RuntimeError, KeyError, WebSocketException)


async def student(session: Session, until: float, waits: list[float], may_move: bool) -> None:
    pause = session.rng.uniform(0, THINK_SECONDS)
    while time.monotonic() + pause < until:
        await asyncio.sleep(pause)
        try:
            waits.append(await session.edit())
        except ConnectionClosed:
            if not may_move:
                raise
            await session.move()
        pause = session.rng.uniform(0.5, 1.5) * THINK_SECONDS


async def classroom(
    url: str, servers: list[Server], sessions: int, seconds: float, kill: bool
) -> dict[str, Any]:
    def megabytes() -> float:
        return sum(server.megabytes() for server in servers)

    lone, alone = await Session(url, seed=sessions).open(), []
    for _ in range(LONE_EDITS):
        await asyncio.sleep(0.2)
        alone.append(await lone.edit(keep=int(seconds) // THINK_SECONDS + 1))
    before, present, errors = megabytes(), [], list[BaseException]()
    for seed in range(sessions):
        try:
            present.append(await Session(url, seed).open())
        except FAILURES as error:
            errors.append(error)
    if kill:
        asyncio.get_running_loop().call_later(seconds / 2, servers[0].kill)
    waits: list[float] = []
    until = time.monotonic() + seconds
    ends = await asyncio.gather(
        *(student(s, until, waits, kill) for s in present), return_exceptions=True
    )
    grown = None if kill else round((megabytes() - before) / sessions, 2)
    await asyncio.gather(*(session.close() for session in [lone, *present]))
    errors += filter(None, ends)
    for failure in errors[:5]:
        print(repr(failure), file=sys.stderr)
    return {
        "sessions": sessions,
        "edits": len(waits),
        "median_ms": round(1000 * statistics.median(waits), 1) if waits else None,
        "p95_ms": round(1000 * float(np.percentile(waits, 95)), 1) if waits else None,
        "lone_median_ms": round(1000 * statistics.median(alone), 1),
        "errors": len(errors),
        "mb_per_session": grown,
        "moved": sum(session.moves for session in present),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sessions", type=int, default=100, choices=range(1, 1001), metavar="1..1000"
    )
    parser.add_argument("--seconds", type=int, default=60, choices=range(1, 601), metavar="1..600")
    parser.add_argument("--replicas", type=int, choices=range(2, 9), help="go through nginx")
    parser.add_argument("--kill", action="store_true", help="kill one of the replicas midway")
    args = parser.parse_args()
    if args.replicas:
        with class_site(args.replicas) as (url, servers):
            report = asyncio.run(classroom(url, servers, args.sessions, args.seconds, args.kill))
    else:
        with serving() as server:
            report = asyncio.run(
                classroom(server.url, [server], args.sessions, args.seconds, False)
            )
    print(json.dumps(report))


if __name__ == "__main__":
    main()
