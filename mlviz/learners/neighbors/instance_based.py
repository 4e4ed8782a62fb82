"""IB1, IB2 and IB3: three answers to which examples 1-NN should keep.

After Aha, Kibler and Albert, "Instance-based learning algorithms", Machine Learning 6 (1991).
These details are our own: features are scaled on all the training rows at once; among equally near
instances the one stored first wins; an IB3 record starts at 0 of 0; and with no acceptable
instance, IB3 predicts with all that it stores.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from mlviz.learners.columns import Bits, Ints, Rows
from mlviz.learners.neighbors.distance import SAME
from mlviz.learners.neighbors.exemplars import first_nearest
from mlviz.learners.neighbors.incremental import IncrementalLearner, Memory, Step
from mlviz.learners.wilson import wilson_interval

# Standard errors in IB3's intervals: 90% confidence to accept an instance, 75% to drop it.
Z_ACCEPT, Z_DROP = 1.645, 1.15


class IB1(IncrementalLearner):
    """Stores every training row, and predicts the class of the nearest.

    `X` is examples x features, as an array or a data frame, and `y` has each example's class.
    Distance is Euclidean, and a missing value is as different as it could be.

    scale: maps each continuous feature's training range onto 0 to 1.
    kept_: the indices of the stored training rows.

    >>> IB1().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).kept_.tolist()
    [0, 1, 2, 3]
    """

    def _learn(self, memory: Memory, classes: Ints) -> Iterator[Step]:
        for row in range(1, len(classes)):
            memory.add(row)
            yield Step(memory.rows, memory.rows)


class IB2(IncrementalLearner):
    """Reads the rows once, in order, and stores only those that it gets wrong.

    It keeps few rows, but noisy rows are the likeliest to be kept. See IB1 for the rest.

    >>> IB2().fit([[0], [1], [8], [9]], ["a", "a", "b", "b"]).kept_.tolist()
    [0, 2]
    """

    def _learn(self, memory: Memory, classes: Ints) -> Iterator[Step]:
        for row, distances in memory.arrivals():
            neighbor = memory.rows[first_nearest(distances)]
            if classes[neighbor] != classes[row]:
                memory.add(row)
            yield Step(memory.rows, memory.rows, int(neighbor))


@dataclass(eq=False, repr=False)
class IB3(IncrementalLearner):
    """Stores its mistakes like IB2, but on trial: it uses good records, and drops poor ones.

    random_state: seeds the choice of a neighbor while no instance is acceptable.
    kept_: the indices of all the stored training rows. There can be more than IB2 has.
    accepted_: those that it predicts with: the acceptable ones or, if there is none, all.

    >>> IB3().fit([[0], [9]] * 20, ["a", "b"] * 20).predict([[2], [7]]).tolist()
    ['a', 'b']
    """

    random_state: Any = 0

    def _learn(self, memory: Memory, classes: Ints) -> Iterator[Step]:
        rng, records = check_random_state(self.random_state), Records(classes)
        acceptable = records.acceptable(memory.rows)
        for row, distances in memory.arrivals():
            # The nearest acceptable instance makes the guess or, while there is none, any one.
            at_random = not acceptable.any()
            if at_random:
                place = rng.randint(len(memory.rows))
            else:
                place = first_nearest(np.where(acceptable, distances, np.inf))
            neighbor = memory.rows[place]

            # Every instance at least as near is put to the test too.
            tried = memory.rows[distances <= distances[place] * SAME]
            records.count(row, tried)
            memory.drop(tried[records.poor(tried)])
            if classes[neighbor] != classes[row]:
                memory.add(row)

            acceptable = records.acceptable(memory.rows)
            none = not acceptable.any()
            used = memory.rows if none else memory.rows[acceptable]
            yield Step(memory.rows, used, int(neighbor), at_random, none)


class Records:
    """IB3's evidence: each row's hits and tries, and how often each class has been read."""

    def __init__(self, classes: Rows) -> None:
        self.classes = classes
        self.hits, self.tries = np.zeros((2, len(classes)))
        self.seen = np.bincount(classes[:1], minlength=classes.max() + 1).astype(float)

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
