"""IB1, IB2 and IB3: three answers to which examples 1-NN should keep.

After Aha, Kibler and Albert, "Instance-based learning algorithms", Machine Learning 6 (1991).
These details are our own: features are scaled on all the training rows at once; among equally near
instances the one stored first wins; an IB3 record starts at 0 of 0; and with no acceptable
instance, IB3 predicts with all that it stores.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from mlviz.learners.columns import Bits, Matrix, Rows
from mlviz.learners.neighbors.distance import SAME, Space
from mlviz.learners.neighbors.exemplars import NearestExemplar, first_nearest, holding
from mlviz.learners.wilson import wilson_interval

# Standard errors in IB3's intervals: 90% confidence to accept an instance, 75% to drop it.
Z_ACCEPT, Z_DROP = 1.645, 1.15
BLOCK_ROWS = 100


@dataclass(frozen=True)
class Step:
    """A learner's memory after it has read one more row. All numbers are training rows."""

    kept: Rows
    # Those of them that it predicts with.
    used: Rows
    # The stored row whose class was its guess for the new one, if it made a guess.
    neighbor: int | None = None
    drawn_at_random: bool = False


def arrivals(space: Space, stored: Bits) -> Iterator[tuple[int, Rows, Matrix]]:
    """Each row after the first, the rows marked in `stored` by then, and its distance to each."""
    for start in range(1, len(stored), BLOCK_ROWS):
        # Measuring a block of rows at once is many times faster than one by one.
        block = np.arange(start, min(start + BLOCK_ROWS, len(stored)))
        others = np.concatenate([np.flatnonzero(stored), block])
        measured = holding(space, space.examples[others]).distances(space.examples[block])
        for row, distances in zip(block.tolist(), measured, strict=True):
            held = stored[others]
            yield row, others[held], distances[held]


class IB1(NearestExemplar):
    """Stores every training row, and predicts the class of the nearest.

    Distance is Euclidean, and a missing value is as different as it could be.

    scale: maps each continuous feature's training range onto 0 to 1.
    kept_: the indices of the stored training rows.
    """

    kept_: Rows

    def __init__(self, scale: bool = True) -> None:
        self.scale = scale

    def _read(self, space: Space, classes: Rows) -> Iterator[Step]:
        rows = np.arange(len(classes))
        for row in rows:
            yield Step(rows[: row + 1], rows[: row + 1])

    def fit(self, X: Any, y: Any) -> Self:
        deque(self.steps(X, y), maxlen=0)
        return self

    def steps(self, X: Any, y: Any) -> Iterator[Step]:
        """`fit`, one row at a time. The learner is fitted once the steps run out."""
        space, classes = self._learn_space(X, y)
        for step in self._read(space, classes):
            yield step
        self._keep(step)
        self.space_ = holding(space, space.examples[step.used])
        self.exemplar_classes_ = classes[step.used]

    def _keep(self, step: Step) -> None:
        self.kept_ = step.kept


class IB2(IB1):
    """Reads the rows once, in order, and stores only those that it gets wrong.

    It keeps few rows, but noisy rows are the likeliest to be kept. See IB1 for the rest.
    """

    def _read(self, space: Space, classes: Rows) -> Iterator[Step]:
        stored = np.arange(len(classes)) == 0
        yield Step(np.flatnonzero(stored), np.flatnonzero(stored))
        for row, kept, distances in arrivals(space, stored):
            judge = kept[first_nearest(distances)]
            if classes[judge] != classes[row]:
                stored[row], kept = True, np.append(kept, row)
            yield Step(kept, kept, int(judge))


class Records:
    """IB3's evidence: each row's hits and tries, and how often each class has been read."""

    def __init__(self, classes: Rows) -> None:
        self.classes = classes
        self.hits, self.tries = np.zeros((2, len(classes)))
        self.seen = np.zeros(classes.max() + 1)

    def count(self, row: int, tried: Rows) -> None:
        self.seen[self.classes[row]] += 1
        self.tries[tried] += 1
        self.hits[tried] += self.classes[tried] == self.classes[row]

    def acceptable(self, rows: Rows) -> Bits:
        """Whose hit rate is clearly above its class's share, which is what luck would get."""
        low, _ = wilson_interval(self.hits[rows], self.tries[rows], Z_ACCEPT)
        _, luck = wilson_interval(self.seen, self.seen.sum(), Z_ACCEPT)
        return low > luck[self.classes[rows]]

    def poor(self, rows: Rows) -> Bits:
        """Whose hit rate is clearly below it."""
        _, high = wilson_interval(self.hits[rows], self.tries[rows], Z_DROP)
        luck, _ = wilson_interval(self.seen, self.seen.sum(), Z_DROP)
        return high < luck[self.classes[rows]]


class IB3(IB1):
    """Stores its mistakes like IB2, but on trial: it uses good records, and drops poor ones.

    random_state: seeds the choice of a judge while no instance is acceptable.
    kept_: the indices of all the stored training rows. There can be more than IB2 has.
    accepted_: those that it predicts with: the acceptable ones or, if there is none, all.
    """

    accepted_: Rows

    def __init__(self, scale: bool = True, random_state: Any = 0) -> None:
        self.scale = scale
        self.random_state = random_state

    def _read(self, space: Space, classes: Rows) -> Iterator[Step]:
        rng, records = check_random_state(self.random_state), Records(classes)
        stored = np.arange(len(classes)) == 0
        kept = np.flatnonzero(stored)
        records.count(0, tried=kept[:0])
        acceptable = records.acceptable(kept)
        yield Step(kept, kept)
        for row, kept, distances in arrivals(space, stored):
            at_random = not acceptable.any()
            if at_random:
                place = rng.randint(len(kept))
            else:
                place = first_nearest(np.where(acceptable, distances, np.inf))
            judge, tried = kept[place], kept[distances <= distances[place] * SAME]
            records.count(row, tried)
            stored[tried[records.poor(tried)]] = False
            stored[row] = classes[judge] != classes[row]

            kept = np.append(kept, row)
            kept = kept[stored[kept]]
            acceptable = records.acceptable(kept)
            yield Step(kept, kept[acceptable] if acceptable.any() else kept, int(judge), at_random)

    def _keep(self, step: Step) -> None:
        self.kept_, self.accepted_ = step.kept, step.used
