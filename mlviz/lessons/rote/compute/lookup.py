"""A lookup table and 1-NN, asked about every cell of a space with two features."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.rote.lookup_table import RoteTable

SIZES = (4, 6, 8, 12, 16, 24, 32, 48, 64)
NO_ANSWER = -1

# A class for each cell, by [value of the first feature, value of the second].
Grid = NDArray[np.intp]


@dataclass(frozen=True)
class Space:
    """Each cell's true class, and the two learners' answers."""

    truth: Grid
    table: Grid
    nearest: Grid
    # The examples' commonest class, and the table's score if it guesses that where it is mute.
    guess: int
    guessing_accuracy: float

    @property
    def seen(self) -> NDArray[np.bool_]:
        return self.table != NO_ANSWER

    def accuracy(self, answers: Grid) -> float:
        return float((answers == self.truth).mean())


def concept(points: NDArray[np.float64]) -> NDArray[np.intp]:
    """Class 1 is a three-lobed blob that fills about half of the unit square."""
    x, y = (points - 0.5).T
    return (np.hypot(x, y) < 0.39 + 0.07 * np.sin(3 * np.arctan2(y, x) + 0.6)).astype(np.intp)


@lru_cache(maxsize=64)
def learned_space(size: int, n: int, seed: int) -> Space:
    """Each feature has `size` values. At every size, the `n` examples come from the same spots."""
    cells = np.indices((size, size), dtype=float).reshape(2, -1).T
    examples = np.floor(np.random.default_rng(seed).random((n, 2)) * size)
    truth, classes = concept((cells + 0.5) / size), concept((examples + 0.5) / size)
    table = RoteTable().fit(examples, classes)
    guesses = table.predict(cells)
    return Space(
        truth.reshape(size, size),
        np.where(table.knows(cells), guesses, NO_ANSWER).reshape(size, size),
        KNN(1, scale=False).fit(examples, classes).predict(cells).reshape(size, size),
        int(table.classes_[table.commonest_]),
        float((guesses == truth).mean()),
    )
