"""Two-class patterns on the plane, in which a share of the labels is wrong."""

from functools import lru_cache

import numpy as np

from mlviz.data.label_noise import flip_labels
from mlviz.data.patterns import PATTERNS, Classes, Floats, Pattern, sample
from mlviz.data.plane import Plane

BLUR = 0.15
TEST_EXAMPLES = 2000
Sample = tuple[Floats, Classes]


def mislabeled(truth: Pattern, n: int, share: float, seed: int, stream: int) -> Sample:
    rng = np.random.default_rng([seed, stream])
    points, classes = sample(truth, n, rng)
    # The classes come in turns, so evenly spaced flips could all fall on one of them.
    order = rng.permutation(n)
    return points[order], flip_labels(classes[order], share, 2, rng)


def wrong_labels(n: int, share: float) -> int:
    """How many of `n` labels `mislabeled` flips."""
    return int(flip_labels(np.zeros(n, dtype=np.intp), share, 2, np.random.default_rng(0)).sum())


@lru_cache(maxsize=16)
def mislabeled_plane(id: str, n: int, share: float, seed: int) -> Plane:
    """The test set is as noisy as the training set, so that the two errors can be compared."""
    truth = PATTERNS[id][1](2, BLUR)
    training = mislabeled(truth, n, share, seed, 1)
    test = mislabeled(truth, TEST_EXAMPLES, share, seed, 0)
    return Plane(*training, *test, ("A", "B"), truth=truth).trimmed()
