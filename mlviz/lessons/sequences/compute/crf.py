"""A linear-chain conditional random field with two labels.

A labeling's score adds up, at each position, its label's score for the reading there, and a bonus
if the label is the same as the last. Its probability is in proportion to e to that score.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.optimize import minimize

from mlviz.learners.columns import Ints, Matrix
from mlviz.lessons.sequences.compute.recordings import Recordings

# Half this, times the sum of the squared weights, is added to the loss over all the sequences.
PENALTY = 1.0


class Lattice(NamedTuple):
    """Each is positions x labels x sequences."""

    # The best score of any labeling that ends here with this label, and its label before.
    totals: Matrix
    came_from: Ints

    def best_path(self) -> Ints:
        """Sequences x positions, traced back from the better end."""
        path, each = [self.totals[-1].argmax(axis=0)], np.arange(self.totals.shape[2])
        for pointers in self.came_from[:0:-1]:
            path.append(pointers[path[-1], each])
        return np.transpose(path[::-1])


@dataclass(frozen=True)
class CRF:
    weight: float
    offset: float
    bonus: float

    def scores(self, readings: Matrix) -> Matrix:
        """Positions x labels x sequences. The first label's score is minus the second's."""
        second = self.weight * readings.T + self.offset
        return np.stack([-second, second], axis=1)

    @property
    def links(self) -> Matrix:
        """The last label x this one."""
        return self.bonus * np.eye(2)

    def viterbi(self, readings: Matrix) -> Lattice:
        totals = self.scores(readings)
        came_from = np.zeros(totals.shape, dtype=np.intp)
        for position in range(1, len(totals)):
            ways = totals[position - 1][:, None] + self.links[:, :, None]
            came_from[position] = ways.argmax(axis=0)
            totals[position] += ways.max(axis=0)
        return Lattice(totals, came_from)

    def forward_backward(self, readings: Matrix) -> tuple[Matrix, Matrix, Matrix]:
        """For each sequence, the log of the partition function: e to the score, over all labelings.

        Then the chance of the second label at each position, and of a repeat at each but the first.
        """
        scores, links = self.scores(readings), np.exp(self.links)
        # Every term is scaled to be near 1, and the scales are added up as logarithms.
        tops = scores.max(axis=1)
        own = np.exp(scores - tops[:, None])
        ahead, behind, sums = own.copy(), np.ones_like(own), np.empty_like(tops)
        for t in range(len(own)):
            ahead[t] *= links.T @ ahead[t - 1] if t else 1
            sums[t] = ahead[t, 0] + ahead[t, 1]
            ahead[t] /= sums[t]
        onward = own / sums[:, None]
        for t in range(len(own) - 1, 0, -1):
            behind[t - 1] = links @ (onward[t] * behind[t])
        repeats = (ahead[:-1] * links.diagonal()[:, None] * onward[1:] * behind[1:]).sum(axis=1)
        return (np.log(sums) + tops).sum(axis=0), (ahead * behind)[:, 1].T, repeats.T

    def loss(self, data: Recordings) -> tuple[float, Matrix]:
        """Minus the log likelihood, with the penalty, and its slopes along the three numbers."""
        log_partitions, second, repeats = self.forward_backward(data.readings)
        numbers = np.array([self.weight, self.offset, self.bonus])

        def counts(is_second: Matrix | Ints, is_repeat: Matrix) -> Matrix:
            signs = 2 * is_second - 1
            return np.array([(signs * data.readings).sum(), signs.sum(), is_repeat.sum()])

        seen, expected = (
            counts(data.labels, 1.0 * (np.diff(data.labels) == 0)),
            counts(second, repeats),
        )
        loss = log_partitions.sum() - numbers @ seen + PENALTY * numbers @ numbers / 2
        return float(loss), expected - seen + PENALTY * numbers

    @classmethod
    def fit(cls, data: Recordings) -> Self:
        def per_position(numbers: Matrix) -> tuple[float, Matrix]:
            loss, slopes = cls(*numbers).loss(data)
            return loss / data.labels.size, slopes / data.labels.size

        return cls(*minimize(per_position, np.zeros(3), jac=True, method="L-BFGS-B").x.tolist())
