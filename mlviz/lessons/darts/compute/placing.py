"""Turns a learner's refits into darts on a board whose bullseye is the truth."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlviz.data.patterns import Floats
from mlviz.experiments.bias_variance import Decomposition, decompose

# Bias has a size but no direction on the board, so every board takes the same: up and right.
OUTWARD = np.exp(1j * np.pi / 4)


@dataclass(frozen=True)
class Board:
    darts: Floats
    # Under squared loss.
    split: Decomposition
    # Each fit's own RMS distance from the truth.
    misses: Floats

    @property
    def root_bias(self) -> float:
        return self.split.bias**0.5

    @property
    def sd(self) -> float:
        return self.split.variance**0.5


def place_darts(predictions: Any, truth: Any) -> Board:
    """A dart for each run of `predictions` (runs x points).

    The darts' center lies at the root bias from (0, 0), and their RMS distance from that center is
    the standard deviation. Around it they lie on the top two principal components of the runs'
    deviations from their mean, stretched to hold the whole variance.
    """
    split = decompose(predictions, truth, "squared")
    misses = np.asarray(predictions, float) - np.asarray(truth, float)
    bias = misses.mean(axis=0)
    spots = _top_components(misses - bias)
    spread = np.sqrt(np.mean(np.abs(spots) ** 2))
    if spread:
        spots *= split.variance**0.5 / spread
    # Turn the cloud so that the fits that overdo the bias lie away from the bullseye.
    spots *= np.exp(-1j * np.angle(spots @ ((misses - bias) @ bias)))
    spots = (spots + split.bias**0.5) * OUTWARD
    return Board(np.column_stack([spots.real, spots.imag]), split, np.sqrt((misses**2).mean(1)))


def _top_components(deviations: Floats) -> NDArray[np.complex128]:
    """Each run's scores on the top two, as one complex number."""
    strengths, scores = np.linalg.eigh(deviations @ deviations.T)
    scores = scores[:, ::-1][:, :2] * np.sqrt(strengths[::-1][:2].clip(0))
    # A component's sign is arbitrary, and a link must show the same board on every machine.
    scores *= np.where(scores[0] < 0, -1, 1)
    return (scores - scores.mean(axis=0)) @ np.array([1, 1j])[: scores.shape[1]]
