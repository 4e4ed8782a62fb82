"""KNN against scikit-learn's on 1,000 queries from 10,000 rows, and its memory on 100,000 rows.

Run with `python -m benchmarks.knn`. It prints one line of JSON; a missed budget exits with 1.
"""

import json
import sys
import time
from typing import Any

import numpy as np
from sklearn.neighbors import KNeighborsClassifier
from threadpoolctl import threadpool_limits

from benchmarks.c45_rules import peak_megabytes
from mlviz.learners import KNN

QUERIES = 1000
ROWS, MANY_ROWS = 10_000, 100_000
FEATURES = (2, 10, 50)
REPEATS = 5
MAX_RATIO = 2
MAX_MEGABYTES = 500


def problem(rows: int, features: int) -> tuple[Any, Any, Any]:
    rng = np.random.default_rng(features)
    return rng.random((rows, features)), rng.integers(3, size=rows), rng.random((QUERIES, features))


def seconds_to_predict(model: Any, queries: Any) -> float:
    """CPU time, which other work on the machine disturbs less than it does the clock."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        model.predict(queries)
        times.append(time.process_time() - start)
    return min(times)


def main() -> int:
    ours, theirs = {}, {}
    with threadpool_limits(1):
        for features in FEATURES:
            X, y, queries = problem(ROWS, features)
            ours[features] = seconds_to_predict(KNN().fit(X, y), queries)
            theirs[features] = seconds_to_predict(KNeighborsClassifier().fit(X, y), queries)
        for features in FEATURES:
            X, y, queries = problem(MANY_ROWS, features)
            KNN().fit(X, y).predict(queries)

    ratios, megabytes = {d: ours[d] / theirs[d] for d in FEATURES}, peak_megabytes()
    passed = max(ratios.values()) <= MAX_RATIO and megabytes < MAX_MEGABYTES
    report = {
        "knn_seconds": {d: round(seconds, 4) for d, seconds in ours.items()},
        "sklearn_seconds": {d: round(seconds, 4) for d, seconds in theirs.items()},
        "ratio": {d: round(ratio, 2) for d, ratio in ratios.items()},
        "peak_megabytes": round(megabytes),
        "passed": passed,
    }
    print(json.dumps(report))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
