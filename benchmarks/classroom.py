"""A class at work: all arrive at once, and then click, slide, drag, turn pages and experiment."""

import argparse
import asyncio
import json
import sys
import time
from collections import defaultdict
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from websockets.exceptions import ConnectionClosed, WebSocketException

from benchmarks.first_visit import files_of
from benchmarks.harness import Server, class_site, serving, verdict
from benchmarks.session import Refused, Session
from mlviz.catalog import SLUGS

ARRIVAL_SECONDS, THINK_SECONDS = 15, 10
MIX = {"click": 0.70, "slider": 0.20, "lesson": 0.08, "experiment": 0.02}
DRAGGERS, FRAME_SECONDS = 5, 1 / 60
SLIDER_STEPS, STEP_SECONDS = 4, 0.08
# An experiment takes about ten seconds of a core. Its visitor moves on if it takes this long.
PATIENCE_SECONDS = 30
LONE_CLICKS, POINTS_KEPT = 40, 7
MAX_RATIO = 3
FAILURES = (OSError, RuntimeError, KeyError, WebSocketException)
Waits = dict[str, list[float]]


async def fetch(session: Session, paths: list[str]) -> None:
    """What a browser with an empty cache asks for."""
    address = urlsplit(session.url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)
    headers = f"Host: {address.netloc}\r\nAccept-Encoding: gzip\r\n"
    for path in paths:
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n".encode())
        head = (await reader.readuntil(b"\r\n\r\n")).lower()
        if not head.startswith(b"http/1.1 200"):
            raise RuntimeError(f"{path} was not served.")
        if b"content-length:" in head:
            await reader.readexactly(int(head.split(b"content-length:")[1].split()[0]))
            continue
        while size := int(await reader.readline(), 16):
            await reader.readexactly(size + 2)
        await reader.readline()
    writer.close()


async def arrive(session: Session, paths: list[str], waits: Waits) -> Session:
    await asyncio.sleep(session.rng.uniform(0, ARRIVAL_SECONDS))
    started = time.perf_counter()
    await fetch(session, paths)
    await session.open()
    waits["arrival"].append(time.perf_counter() - started)
    return session


async def turn(session: Session, slug: str, waits: Waits) -> None:
    started = time.perf_counter()
    await session.turn_to(slug)
    waits["lesson"].append(time.perf_counter() - started)


async def act(session: Session, waits: Waits) -> None:
    action = session.rng.choice(list(MIX), p=list(MIX.values()))
    if session.slug != "frontiers":
        await turn(session, "frontiers", waits)
    elif action == "click":
        waits["click"].append(await session.edit(POINTS_KEPT))
    elif action == "slider":
        first = session.rng.integers(10)
        for step in range(SLIDER_STEPS):
            noise = {"noise": f"{(first + step) * 0.05:.2f}"}
            waits["held slider"].append(await session.request(noise, moving=True))
            await asyncio.sleep(STEP_SECONDS)
        waits["slider"].append(await session.request(noise))
    elif action == "lesson":
        await turn(session, str(session.rng.choice(SLUGS[1:])), waits)
    else:
        await turn(session, "learning-curves", waits)
        own = {"seed": str(session.rng.integers(1, 10_000)), "runs": "10"}
        waits["experiment"].append(await session.request(own, patience=PATIENCE_SECONDS))


async def student(session: Session, until: float, waits: Waits, may_move: bool) -> None:
    pause = session.rng.uniform(0, THINK_SECONDS)
    while time.monotonic() + pause < until:
        await asyncio.sleep(pause)
        try:
            await act(session, waits)
        except ConnectionClosed:
            if not may_move:
                raise
            await session.move()
        except Refused as refusal:
            if "busy" not in str(refusal):
                raise
            waits["told to try again"].append(0)
        pause = session.rng.uniform(0.5, 1.5) * THINK_SECONDS


async def dragger(session: Session, until: float, waits: Waits, may_move: bool) -> None:
    """Never lets go."""
    while time.monotonic() < until:
        try:
            waits["drag"].append(await session.request({"points": session.point()}, moving=True))
        except ConnectionClosed:
            if not may_move:
                raise
            await session.move()
        await asyncio.sleep(FRAME_SECONDS - waits["drag"][-1])


async def classroom(
    url: str, servers: list[Server], paths: list[str], sessions: int, seconds: float, kill: bool
) -> dict[str, Any]:
    lone, alone = await Session(url, seed=sessions).open(), []
    for _ in range(LONE_CLICKS):
        await asyncio.sleep(0.25)
        alone.append(await lone.edit(POINTS_KEPT))
    before = sum(server.megabytes() for server in servers)
    waits: Waits = defaultdict(list)
    arrivals = (arrive(Session(url, seed), paths, waits) for seed in range(sessions))
    came = await asyncio.gather(*arrivals, return_exceptions=True)
    present = [session for session in came if isinstance(session, Session)]
    grown = (sum(server.megabytes() for server in servers) - before) / sessions
    if kill:
        asyncio.get_running_loop().call_later(seconds / 2, servers[0].process.kill)
    until = time.monotonic() + seconds
    roles = [dragger] * DRAGGERS + [student] * sessions
    parts = (role(each, until, waits, kill) for role, each in zip(roles, present, strict=False))
    ends = await asyncio.gather(*parts, return_exceptions=True)
    with suppress(*FAILURES):
        await asyncio.gather(*(session.close() for session in [lone, *present]))
    errors = [end for end in [*came, *ends] if isinstance(end, BaseException)]
    for failure in errors[:5]:
        print(repr(failure), file=sys.stderr)
    report: dict[str, Any] = {"sessions": sessions, "replicas": len(servers)}
    for name, seen in {"lone click": alone, **waits}.items():
        median, p95 = (round(1000 * float(value), 1) for value in np.percentile(seen, [50, 95]))
        report[name] = {"count": len(seen), "median_ms": median, "p95_ms": p95}
    return report | {
        "p95_over_lone_median": round(report["click"]["p95_ms"] / (1000 * np.median(alone)), 2),
        "frames_a_second_each_dragger": round(len(waits["drag"]) / DRAGGERS / seconds, 1),
        "errors": len(errors),
        "mb_per_session": round(grown, 2),
        "moved": sum(session.moves for session in present),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--sessions", type=int, default=100, choices=range(10, 1001), metavar="10..1000"
    )
    parser.add_argument(
        "--seconds", type=int, default=60, choices=range(10, 601), metavar="10..600"
    )
    parser.add_argument("--replicas", type=int, choices=range(2, 9), help="go through nginx")
    parser.add_argument("--kill", action="store_true", help="kill one of the replicas midway")
    args = parser.parse_args()

    def run(url: str, servers: list[Server], kill: bool) -> dict[str, Any]:
        paths = files_of(f"{url}/frontiers")
        return asyncio.run(classroom(url, servers, paths, args.sessions, args.seconds, kill))

    if args.replicas:
        with class_site(args.replicas) as (url, servers):
            report = run(url, servers, args.kill)
    else:
        with serving() as server:
            report = run(server.url, [server], False)
    print(json.dumps(report, indent=1))
    # The target is for a hundred. Larger classes are only reported.
    is_quick = args.sessions > 100 or report["p95_over_lone_median"] <= MAX_RATIO
    return verdict({"errors": not report["errors"], "p95": is_quick})


if __name__ == "__main__":
    sys.exit(main())
