"""Generated examples of which the last class has a given share."""

from functools import lru_cache

import numpy as np

from mlviz.data.patterns import PATTERNS, Classes, Floats, Pattern, sample
from mlviz.data.plane import TEST_EXAMPLES, Plane


@lru_cache(maxsize=32)
def uneven_plane(id: str, n: int, classes: int, noise: float, seed: int, share: float) -> Plane:
    pattern = PATTERNS[id][1](classes, noise)
    return Plane(
        *_thinned(pattern, n, classes, share, np.random.default_rng([seed, 0])),
        *_thinned(pattern, TEST_EXAMPLES, classes, share, np.random.default_rng([seed, 1])),
        class_names=tuple("ABCDE"[:classes]),
    )


def _thinned(
    pattern: Pattern, n: int, classes: int, share: float, rng: np.random.Generator
) -> tuple[Floats, Classes]:
    # However they are shared out, so many hold enough of the last class and of the others.
    points, labels = sample(pattern, classes * (n + 100), rng)
    is_last, wanted = labels == classes - 1, max(round(share * n), 1)
    rows = np.r_[np.flatnonzero(is_last)[:wanted], np.flatnonzero(~is_last)[: n - wanted]]
    return points[np.sort(rows)], labels[np.sort(rows)]
