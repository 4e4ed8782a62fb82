"""`read_table` against `pandas.read_csv`, on tables of 20 columns.

Run with `python -m benchmarks.reading`. The last line is JSON; a missed budget exits with 1.
"""

import json
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from mlviz import read_table

SIZES = (10_000, 30_000, 100_000)
REPEATS = 5
MAX_TIME_RATIO, MAX_COMMA_RATIO = 5, 8
MAX_MEMORY_RATIO = 10
# The cost of a row in the largest table over its cost in the smallest.
MAX_GROWTH = 1.5
# Arrow's buffers point to the pool that made them, so a pool must outlive them all.
POOLS: list[pa.MemoryPool] = []


def write(path: Path, rows: int, **dialect: str) -> None:
    """Fifteen columns of numbers and four of words, all with gaps, and a class."""
    rng = np.random.default_rng(0)
    columns = {f"x{j}": rng.normal(50, 20, rows).round(4) for j in range(15)}
    words = {f"w{j}": rng.choice(["red", "green", "crème", "a, b"], rows) for j in range(4)}
    frame = pd.DataFrame(columns | words).mask(rng.random((rows, 19)) < 0.01)
    frame.assign(label=rng.choice(["yes", "no"], rows)).to_csv(path, index=False, **dialect)


def seconds(read: Callable[[Path], object], path: Path) -> float:
    """CPU time, which other work on the machine disturbs less than it does the clock."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        read(path)
        times.append(time.process_time() - start)
    return min(times)


def peak_bytes(path: Path) -> int:
    """Python's and numpy's peak plus Arrow's: an upper bound, as they need not coincide."""
    usual = pa.default_memory_pool()
    POOLS.append(pool := pa.proxy_memory_pool(usual))
    pa.set_memory_pool(pool)
    tracemalloc.start()
    read_table(path)
    peak = tracemalloc.get_traced_memory()[1] + pool.max_memory()
    tracemalloc.stop()
    pa.set_memory_pool(usual)
    return int(peak)


def main() -> int:
    ours, peaks = [], []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        for rows in SIZES:
            write(path, rows)
            size, theirs = path.stat().st_size, seconds(pd.read_csv, path)
            ours.append(seconds(read_table, path))
            peaks.append(peak_bytes(path))
            print(
                f"{rows:,} rows, {size / 1e6:.1f} MB: {ours[-1]:.3f} s and "
                f"{peaks[-1] / 1e6:.0f} MB; pandas {theirs:.3f} s"
            )
        commas = {"sep": ";", "decimal": ","}
        write(path, SIZES[-1], **commas)
        comma_ratio = seconds(read_table, path) / seconds(partial(pd.read_csv, **commas), path)
    scale = SIZES[-1] / SIZES[0]
    time_growth, memory_growth = ours[-1] / ours[0] / scale, peaks[-1] / peaks[0] / scale
    passed = (
        ours[-1] <= MAX_TIME_RATIO * theirs
        and comma_ratio <= MAX_COMMA_RATIO
        and peaks[-1] <= MAX_MEMORY_RATIO * size
        and max(time_growth, memory_growth) <= MAX_GROWTH
    )
    report = {
        "rows": SIZES[-1],
        "seconds": round(ours[-1], 3),
        "time_ratio": round(ours[-1] / theirs, 2),
        "decimal_comma_ratio": round(comma_ratio, 2),
        "memory_ratio": round(peaks[-1] / size, 2),
        "time_growth": round(time_growth, 2),
        "memory_growth": round(memory_growth, 2),
        "passed": passed,
    }
    print(json.dumps(report))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
