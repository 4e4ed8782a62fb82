"""A hypothesis space small enough to list: the rectangles on a grid, against random examples.

The plane is 10 x 10 cells and examples fall evenly on it, so a hypothesis's true error is exact:
1% for each cell that it gets wrong.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from mlviz.data.patterns import Floats
from mlviz.learners.columns import Bits, Ints

# Left, bottom, right, top.
Edges = tuple[int, int, int, int]

SIDE = 10
CELLS = SIDE**2
ROW, COLUMN = np.divmod(np.arange(CELLS), SIDE)
RUNS, MOST_EXAMPLES = 1000, 2000
NEVER = MOST_EXAMPLES + 1
EMPTY = (0, 0, 0, 0)


def covered(edges: Ints | Edges) -> Bits:
    """The cells inside a rectangle, or inside each of several."""
    left, bottom, right, top = np.transpose(edges)[..., None]
    return (left <= COLUMN) & (right > COLUMN) & (bottom <= ROW) & (top > ROW)


@cache
def space(grid: int) -> Ints:
    """Every rectangle on a grid of `grid` x `grid` squares, and the empty one."""
    spans = list(combinations(range(0, SIDE + 1, SIDE // grid), 2))
    return np.array([EMPTY, *((x[0], y[0], x[1], y[1]) for x in spans for y in spans)])


def mistakes(edges: Ints, truth: Edges) -> Bits:
    return covered(edges) != covered(truth)


@dataclass(frozen=True)
class TrainingSets:
    """Many runs, each a sequence of random examples."""

    seed: int
    # Runs x examples: the cell that each example falls in.
    cells: NDArray[np.uint8]
    # Runs x cells: the number of the first example to fall there, counting from 1.
    first: NDArray[np.int16]

    def examples(self, run: int, n: int, truth: Edges) -> tuple[Floats, Bits]:
        cells = self.cells[run, :n]
        within = np.random.default_rng([self.seed, run, 1]).random((n, 2))
        return np.column_stack([COLUMN[cells], ROW[cells]]) + within, covered(truth)[cells]


@lru_cache(maxsize=4)
def training_sets(seed: int) -> TrainingSets:
    cells = np.random.default_rng(seed).integers(CELLS, size=(RUNS, MOST_EXAMPLES), dtype=np.uint8)
    first = np.full((RUNS, CELLS), NEVER, np.int16)
    runs = np.arange(RUNS)
    for number in range(MOST_EXAMPLES, 0, -1):
        first[runs, cells[:, number - 1]] = number
    return TrainingSets(seed, cells, first)


def knocked_out_at(wrong: Bits, first: NDArray[np.int16]) -> NDArray[np.int16]:
    """In one run, the number of the example that each hypothesis first gets wrong."""
    return np.where(wrong, first, NEVER).min(axis=-1)


def last_knocked_out_at(wrong: Bits, first: NDArray[np.int16]) -> NDArray[np.int16]:
    """In each run, the number of the example that leaves none of these hypotheses standing."""
    last = np.zeros(len(first), np.int16)
    wrong = wrong[np.argsort(wrong.sum(axis=1), kind="stable")]
    while len(wrong):
        cells = wrong[0]
        last = np.maximum(last, first[:, cells].min(axis=1))
        # A hypothesis that makes all of this one's mistakes cannot outlive it.
        wrong = wrong[~wrong[:, cells].all(axis=1)]
    return last


def tightest(seen: Bits, truth: Edges, grid: int) -> tuple[Ints, Bits]:
    """The learner: for each run's seen cells, the least rectangle around the positive examples.

    Also whether that one is consistent. If it holds a negative example, so does every larger one.
    """
    unit, positive = SIDE // grid, seen & covered(truth)
    low = [np.where(positive, at, SIDE).min(axis=1) // unit for at in (COLUMN, ROW)]
    high = [np.where(positive, at, 0).max(axis=1) // unit + 1 for at in (COLUMN, ROW)]
    edges = unit * np.column_stack([*low, *high])
    edges[~positive.any(axis=1)] = EMPTY
    return edges, (mistakes(edges, truth) & seen).sum(axis=1) == 0
