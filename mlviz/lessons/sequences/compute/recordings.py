"""Sequences of two labels that tend to persist, and noisy readings of them."""

from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from mlviz.learners.columns import Ints, Matrix

LENGTH = 30


class Recordings(NamedTuple):
    """Each is sequences x positions."""

    labels: Ints
    readings: Matrix


def record(
    count: int, length: int, dependence: float, noise: float, rng: np.random.Generator
) -> Recordings:
    """With a chance of `dependence` a label is copied from the last. Else a coin decides."""
    coins, is_copied = (
        rng.integers(2, size=(count, length)),
        rng.random((count, length)) < dependence,
    )
    last_tossed = np.maximum.accumulate(np.where(is_copied, 0, np.arange(length)), axis=1)
    labels = np.take_along_axis(coins, last_tossed, axis=1).astype(np.intp)
    return Recordings(labels, 2 * labels - 1 + noise * rng.normal(size=labels.shape))


def backgrounds(length: int, count: int, dependence: float, rng: np.random.Generator) -> Matrix:
    """Positions x features that are unrelated to the labels, but drift as slowly as they do."""
    kicks = rng.normal(size=(length, count))
    kicks[1:] *= np.sqrt(1 - dependence**2)
    return lfilter([1], [1, -dependence], kicks, axis=0)
