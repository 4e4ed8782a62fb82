"""Splits a learner's error into bias and variance."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.errors import InputError


@dataclass(frozen=True)
class Decomposition:
    error: float
    bias: float
    variance: float


def decompose(predictions: Any, truth: Any, loss: str) -> Decomposition:
    """Error = bias + variance, for `predictions` of runs x points, averaged over the points.

    Under "squared" loss, bias is the squared bias. Under "zero-one" (Domingos, 2000), it is the
    share of points whose commonest prediction is wrong, and variance is net: straying from that
    prediction counts plus where it is right, and minus where the stray hits the truth.
    """
    predictions, truth = np.asarray(predictions), np.asarray(truth)
    if predictions.ndim != 2 or truth.shape != predictions.shape[1:] or not predictions.size:
        raise InputError("The predictions must be runs x points, with one true value per point.")
    if loss == "squared":
        predictions, truth = predictions.astype(float), truth.astype(float)
        return Decomposition(
            error=float(((predictions - truth) ** 2).mean()),
            bias=float(((predictions.mean(axis=0) - truth) ** 2).mean()),
            variance=float(predictions.var(axis=0).mean()),
        )
    if loss == "zero-one":
        labels = np.unique(predictions)
        commonest = labels[np.argmax([(predictions == c).sum(axis=0) for c in labels], axis=0)]
        biased, strays = commonest != truth, predictions != commonest
        harmful, helpful = strays & ~biased, strays & (predictions == truth)
        return Decomposition(
            error=float((predictions != truth).mean()),
            bias=float(biased.mean()),
            variance=float(harmful.mean() - helpful.mean()),
        )
    raise InputError(f'The loss must be "squared" or "zero-one", not {loss!r}.')
