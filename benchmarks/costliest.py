"""One visitor's clicks while another opens every part of every lesson at its costliest."""

import argparse
import asyncio
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import numpy as np
import psutil

from benchmarks.harness import Server, serving, verdict
from benchmarks.session import Refused, Session
from mlviz.catalog import LESSONS, SLUGS
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.errors import InputError
from mlviz.frame.plane_settings import PlaneSettings
from mlviz.settings import BaseSettings, Choice, Flag, Number, Several

# Of a choice's options, the first of these that it has and that is allowed.
COSTLY = ("neural-net", "forest", "rules", "svm", "chebyshev", "gaussian", "100", "optdigits")
KNOWN = {
    "frontiers": [
        "n=5000&noise=1&classes=5&panel2=forest&panel3=rules&panel4=neural-net"
        "&gamma=100&cost=100&trees=100&units=100&margins=true&shading=true&tests=true",
        "n=5000&noise=1&classes=5&panel2=svm&kernel1=poly&degree1=6&gamma1=1000&gamma2=1000"
        "&cost=100&k=99&metric3=chebyshev&margins=true&shading=true",
    ],
    "voronoi": ["n=2000&metric=manhattan&noise=1&spare=true", "metric=chebyshev&points={drawn}"],
    "neighbors": ["k=99&kernel=gaussian&points={drawn}"],
}
# An experiment that is still going then has long since shown what it is made of.
PATIENCE_SECONDS = 40
PAUSE_SECONDS, LONE_CLICKS = 0.25, 200
MAX_RATIO, MAX_MEGABYTES = 3, 1000


def drawing(count: int) -> str:
    rng = np.random.default_rng(0)
    return encode_points(rng.random((count, 2)), rng.integers(2, size=count)) + f".{ALL_ERASED}"


def _costliest_first(kind: Any) -> list[Any]:
    if isinstance(kind, Number):
        return [kind.high, *kind.positions()[::-1]][:40]
    if isinstance(kind, Several):
        ranked = dict.fromkeys([*(id for id in COSTLY if id in kind.options), *kind.options])
        return [list(ranked)[:count] for count in range(kind.most, 0, -1)]
    if isinstance(kind, Choice):
        return [id for id in COSTLY if id in kind.options]
    return [True] if isinstance(kind, Flag) else []


def pushed(settings: BaseSettings) -> BaseSettings:
    """Each setting in turn goes as far as the lesson's own limits let it."""
    for name, setting in settings.declared().items():
        # The plane's generated samples are larger than any real set's.
        if name in ("part", "seed") or (name == "data" and isinstance(settings, PlaneSettings)):
            continue
        for value in _costliest_first(setting.kind):
            with suppress(InputError):
                settings = settings.having({name: value})
                break
    return settings


def links(slug: str) -> Iterator[str]:
    kind = LESSONS[slug].settings
    yield from (link.format(drawn=drawing(5000)) for link in KNOWN.get(slug, []))
    parts: Any = kind.declared().get("part")
    for part in [{"part": id} for id in parts.kind.options] if parts else [{}]:
        settings = kind().having(part)
        yield urlencode(pushed(settings).link())
        if isinstance(settings, PlaneSettings) and settings.on_plane:
            drawn = settings.salvage({"points": drawing(settings.most_examples)})[0]
            if drawn.points:
                yield urlencode(pushed(drawn).link())


def largest_megabytes(family: list[psutil.Process]) -> float:
    """The kernel's own record of a peak, which no sampling would catch."""
    peaks = [0]
    for process in family:
        with suppress(OSError, IndexError):
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks.append(int(status.split("VmHWM:")[1].split()[0]))
    return max(peaks) * 1024 / 1e6


async def measure(server: Server, slugs: list[str]) -> dict[str, Any]:
    async def click() -> float:
        await asyncio.sleep(PAUSE_SECONDS)
        return 1000 * await bystander.edit(keep=5)

    todo = {slug: list(links(slug)) for slug in slugs}
    bystander = await Session(server.url, 0).open()
    alone = [await click() for _ in range(LONE_CLICKS)]
    usual, rows, every = float(np.median(alone)), [], []
    for slug, queries in todo.items():
        other = await Session(server.url, 1, slug).open()
        for query in queries:
            opening = asyncio.create_task(other.follow(query, PATIENCE_SECONDS))
            clicks, megabytes = list[float](), 0.0
            while not clicks or not opening.done():
                clicks.append(await click())
                megabytes = max(megabytes, largest_megabytes(server.family))
            try:
                seconds: Any = round(opening.result(), 1)
            except Refused as refusal:
                seconds = str(refusal)
            row = {"view": f"{slug}?{query}"[:130], "seconds": seconds, "mb": round(megabytes)}
            rows.append(row | {"slowest_click_ms": round(max(clicks))})
            every += clicks
            print(rows[-1], flush=True)
        await other.close()

    def spread(clicks: list[float]) -> dict[str, Any]:
        ratios = np.percentile(clicks, [50, 95, 99, 100]).round(1) / usual
        over = int(np.sum(np.array(clicks) > MAX_RATIO * usual))
        return {"count": len(clicks), "p50_p95_p99_max": ratios.round(2).tolist(), "over": over}

    return {
        "views": len(rows),
        "usual_click_ms": round(usual, 1),
        "alone": spread(alone),
        "beside": spread(every),
        "largest_process_mb": max(row["mb"] for row in rows),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", metavar="SLUG", default=SLUGS)
    slugs = parser.parse_args().slugs
    with serving() as server:
        report = asyncio.run(measure(server, slugs))
    print(json.dumps(report))
    return verdict(
        {
            "click": not report["beside"]["over"],
            "memory": report["largest_process_mb"] <= MAX_MEGABYTES,
        }
    )


if __name__ == "__main__":
    sys.exit(main())
