"""C4.5rules against scikit-learn's entropy tree, on 10,000 rows of 64 Boolean features.

Run with `python -m benchmarks.c45_rules`. The last line is JSON; a missed budget exits with 1.
"""

import json
import resource
import sys
import time
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from mlviz.learners.c45.rules import C45Rules
from mlviz.lessons.learning_curves.compute.rule_concepts import draw_concept, draw_sample

ROWS = 10_000
CONCEPTS = 5
REPEATS = 3
MAX_RATIO = 8
MAX_MEGABYTES = 500


def seconds_to_fit(model: Any, X: Any, y: Any) -> float:
    """CPU time, which other work on the machine disturbs less than it does the clock."""
    times = []
    for _ in range(REPEATS):
        start = time.process_time()
        model.fit(X, y)
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes() -> float:
    """Of the whole process, imports included. macOS counts bytes and Linux kibibytes."""
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6


def main() -> int:
    rules, tree = [], []
    with threadpool_limits(1):
        for seed in range(CONCEPTS):
            X, y = draw_sample(draw_concept(seed), ROWS, CONCEPTS + seed)
            rules.append(seconds_to_fit(C45Rules(), X, y))
            tree.append(seconds_to_fit(DecisionTreeClassifier(criterion="entropy"), X, y))
            print(f"concept {seed}: C45Rules {rules[-1]:.3f} s, scikit-learn {tree[-1]:.3f} s")

    ratios, megabytes = np.divide(rules, tree), peak_megabytes()
    passed = bool(ratios.max() <= MAX_RATIO and megabytes < MAX_MEGABYTES)
    report = {
        "rows": ROWS,
        "c45_rules_seconds": round(float(np.median(rules)), 3),
        "sklearn_tree_seconds": round(float(np.median(tree)), 3),
        "median_ratio": round(float(np.median(ratios)), 2),
        "worst_ratio": round(float(ratios.max()), 2),
        "peak_megabytes": round(megabytes),
        "passed": passed,
    }
    print(json.dumps(report))
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
