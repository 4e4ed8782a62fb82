"""How well the operations that `more-data` counts stand for CPU time.

Run with `python -m benchmarks.fit_costs`. It prints a line of JSON for each learner: the
operations and the milliseconds of a fit at each size.
"""

import json
import time
import timeit
from functools import partial

from threadpoolctl import threadpool_limits

from mlviz.lessons.more_data.budget import LEARNERS
from mlviz.lessons.more_data.compute.data_supply import SIZES, unfitted
from mlviz.lessons.more_data.compute.fit_costs import operations
from mlviz.lessons.more_data.settings import Settings


def main() -> None:
    plane = Settings().supply.plane
    for id in LEARNERS:
        counts, milliseconds = [], []
        for n in SIZES:
            model = unfitted(id, seed=0)
            fit = partial(model.fit, plane.points[:n], plane.classes[:n])
            seconds = min(timeit.repeat(fit, timer=time.process_time, repeat=3, number=1))
            counts.append(operations(model, n))
            milliseconds.append(round(1000 * seconds, 2))
        print(json.dumps({"learner": id, "sizes": SIZES, "operations": counts, "ms": milliseconds}))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
