"""Reading the training rows one at a time, and storing some of them."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np

from mlviz.learners.columns import Ints, Matrix, Rows
from mlviz.learners.neighbors.distance import Space
from mlviz.learners.neighbors.exemplars import NearestExemplar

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
    # It trusts no stored row now, and so falls back on them all.
    none_accepted: bool = False


class Memory:
    """The training `rows` that are stored, in order of arrival. It begins with the first."""

    def __init__(self, space: Space) -> None:
        self.space = space
        # `rows` is the front of this, so that adding one copies nothing.
        self._room = np.zeros(len(space.examples), dtype=np.intp)
        self.rows = self._room[:1]

    def add(self, row: int) -> None:
        self._room[len(self.rows)] = row
        self.rows = self._room[: len(self.rows) + 1]

    def drop(self, rows: Rows) -> None:
        if len(rows):
            left = np.delete(self.rows, self.rows.searchsorted(rows))
            # Earlier steps still show the old room.
            self._room = np.empty_like(self._room)
            self._room[: len(left)] = left
            self.rows = self._room[: len(left)]

    def arrivals(self) -> Iterator[tuple[int, Matrix]]:
        """Each training row after the first, and its distance to each of `rows` by then."""
        examples, column = self.space.examples, np.empty_like(self._room)
        for start in range(1, len(examples), BLOCK_ROWS):
            # Measuring a block of rows at once is many times faster than one by one.
            block = np.arange(start, min(start + BLOCK_ROWS, len(examples)))
            others = np.concatenate([self.rows, block])
            column[others] = np.arange(len(others))
            measured = self.space.with_examples(examples[others]).distances(examples[block])
            for row, distances in zip(block.tolist(), measured, strict=True):
                yield row, distances[column[self.rows]]


@dataclass(eq=False, repr=False)
class IncrementalLearner(NearestExemplar):
    """What IB1, IB2 and IB3 share. Each has its own `_learn`."""

    scale: bool = True

    def _learn(self, memory: Memory, classes: Ints) -> Iterator[Step]:
        """Decides what to store of each row after the first, and yields a Step for each."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any) -> Self:
        deque(self.steps(X, y), maxlen=0)
        return self

    def steps(self, X: Any, y: Any) -> Iterator[Step]:
        """`fit`, one row at a time. The learner is fitted once the steps run out."""
        space, classes = self._learn_space(X, y)
        memory = Memory(space)
        first = Step(memory.rows, memory.rows)
        for step in chain([first], self._learn(memory, classes)):
            yield step
        self.kept_, self.accepted_ = step.kept.copy(), step.used.copy()
        self.space_ = space.with_examples(space.examples[step.used])
        self.exemplar_classes_ = classes[step.used]
