"""Rosenblatt's perceptron, one mistake at a time."""

from dataclasses import dataclass

import numpy as np

from mlviz.learners.columns import Ints, Matrix

MOST_MISTAKES = 100


@dataclass(frozen=True)
class Run:
    # Before any mistake, and after each: the weights of x and y, and the offset.
    weights: Matrix
    # The example that each of them gets wrong next. The last has none if it has learned them all.
    next_mistakes: list[int]

    @property
    def is_done(self) -> bool:
        return len(self.next_mistakes) < len(self.weights)


def toward_own_class(points: Matrix, classes: Ints) -> Matrix:
    """Weights get an example right if their product with its row here is above zero."""
    return np.column_stack([points, np.ones(len(points))]) * np.where(classes, 1, -1)[:, None]


def learn(points: Matrix, classes: Ints, most: int = MOST_MISTAKES) -> Run:
    """It goes round the examples in order. Each one that it gets wrong is added to the weights."""
    rows, weights, mistakes = toward_own_class(points, classes), [np.zeros(3)], list[int]()
    while len(wrong := np.flatnonzero(rows @ weights[-1] <= 0)):
        later = wrong[wrong > (mistakes[-1] if mistakes else -1)]
        mistakes.append(int(later[0] if len(later) else wrong[0]))
        if len(mistakes) > most:
            break
        weights.append(weights[-1] + rows[mistakes[-1]])
    return Run(np.array(weights), mistakes)
