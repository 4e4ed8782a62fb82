"""Splits a learner's error into bias and variance."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from mlviz.errors import InputError

SHAPE = "The predictions must be runs x points, with one true value per point."


@dataclass(frozen=True)
class Decomposition:
    error: float
    bias: float
    variance: float
    # What strays that hit the truth took off the variance. Only zero-one loss has any.
    lucky: float = 0.0


def decompose(predictions: Any, truth: Any, loss: str) -> Decomposition:
    """Error = bias + variance, for `predictions` of runs x points, averaged over the points.

    Under "squared" loss, bias is the squared bias. Under "zero-one" (Domingos, 2000), it is the
    share of points whose commonest prediction is wrong, and variance is net: straying from that
    prediction counts plus where it is right, and minus where the stray hits the truth. Of equally
    common predictions, the one that sorts first counts as the commonest.

    >>> decompose([[1], [3]], truth=[0], loss="squared")
    Decomposition(error=5.0, bias=4.0, variance=1.0, lucky=0.0)
    """
    if loss not in ("squared", "zero-one"):
        raise InputError(f'The loss must be "squared" or "zero-one", not {loss!r}.')
    try:
        predictions, truth = np.asarray(predictions), np.asarray(truth)
    except ValueError:
        raise InputError(SHAPE) from None
    if predictions.ndim != 2 or truth.shape != predictions.shape[1:] or not predictions.size:
        raise InputError(SHAPE)
    if pd.isna(predictions).any() or pd.isna(truth).any():
        raise InputError("Some predictions or true values are missing. Leave those points out.")
    return (_squared if loss == "squared" else _zero_one)(predictions, truth)


def _squared(predictions: NDArray[Any], truth: NDArray[Any]) -> Decomposition:
    try:
        misses = predictions.astype(float) - truth.astype(float)
    except (ValueError, TypeError):
        raise InputError('Squared loss needs numbers. For classes, use "zero-one".') from None
    if not np.isfinite(misses).all():
        raise InputError("Squared loss needs finite numbers.")
    return Decomposition(
        error=float((misses**2).mean()),
        bias=float((misses.mean(axis=0) ** 2).mean()),
        variance=float(misses.var(axis=0).mean()),
    )


def _zero_one(predictions: NDArray[Any], truth: NDArray[Any]) -> Decomposition:
    main = commonest(predictions)
    biased, strays = main != truth, predictions != main
    harmful, lucky = strays & ~biased, strays & (predictions == truth)
    return Decomposition(
        error=float((predictions != truth).mean()),
        bias=float(biased.mean()),
        variance=float(harmful.mean() - lucky.mean()),
        lucky=float(lucky.mean()),
    )


def commonest(predictions: NDArray[Any]) -> NDArray[Any]:
    """At each point, the label that most runs predict."""
    codes, labels = pd.factorize(predictions.ravel(), sort=True)
    return labels[[np.bincount(votes).argmax() for votes in codes.reshape(predictions.shape).T]]
