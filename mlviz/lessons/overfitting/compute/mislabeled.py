"""Two-class patterns on the plane, in which a share of the labels is wrong."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.label_noise import flip_labels
from mlviz.data.patterns import BOUNDS, PATTERNS, Classes, Floats, Pattern, sample

BLUR = 0.15
TEST_EXAMPLES = 2000


@dataclass(frozen=True)
class Mislabeled:
    data: str
    n: int
    noise: float
    seed: int

    @property
    def truth(self) -> Pattern:
        return PATTERNS[self.data][1](2, BLUR)

    def training_set(self, run: int = 0) -> tuple[Floats, Classes]:
        return self._draw(self.n, 1 + run)

    def test_set(self) -> tuple[Floats, Classes]:
        """As noisy as a training set, so that the two errors can be compared."""
        return self._draw(TEST_EXAMPLES, 0)

    def _draw(self, n: int, stream: int) -> tuple[Floats, Classes]:
        rng = np.random.default_rng([self.seed, stream])
        points, classes = sample(self.truth, n, rng)
        # The classes come in turns, so evenly spaced flips could all fall on one of them.
        order = rng.permutation(n)
        return points[order], flip_labels(classes[order], self.noise, 2, rng)


def bounds_around(*samples: Floats) -> tuple[float, float, float, float]:
    """The patterns' box, without its empty sides."""
    reach = min(BOUNDS[2], 0.1 + max(float(np.abs(points[:, 0]).max()) for points in samples))
    return -reach, BOUNDS[1], reach, BOUNDS[3]
