"""Evaluation functions for a model's outputs, as losses: lower is better. Classes are -1 and 1."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy.special import entr, expit

from mlviz.caching import cached_property
from mlviz.learners.columns import Matrix
from mlviz.learners.weights.models import WeightModel

# How far K-L divergence trusts a label. Trusted wholly, it would be the likelihood again.
TRUST = 0.9

Charges = tuple[Matrix, Matrix]


def squared_error(outputs: Matrix, signs: Matrix) -> Charges:
    return (outputs - signs) ** 2 / 2, outputs - signs


def log_loss(outputs: Matrix, signs: Matrix) -> Charges:
    """Minus the log likelihood, when an output is the log odds of class 1."""
    return np.logaddexp(0, -signs * outputs), -signs * expit(-signs * outputs)


def divergence(outputs: Matrix, signs: Matrix) -> Charges:
    target = np.where(signs > 0, TRUST, 1 - TRUST)
    cross_entropy = np.logaddexp(0, outputs) - target * outputs
    return cross_entropy - entr(TRUST) - entr(1 - TRUST), expit(outputs) - target


def hinge(outputs: Matrix, signs: Matrix, cost: float = 1) -> Charges:
    """How far an example falls short of the margin; `cost` times that for class 1."""
    short, price = 1 - signs * outputs, np.where(signs > 0, cost, 1)
    return price * np.maximum(short, 0), -signs * price * (short > 0)


@dataclass(frozen=True)
class Loss:
    # (outputs, signs) -> what each example is charged, and that charge's slope.
    charge: Callable[[Matrix, Matrix], Charges]
    # Adds `penalty` times half the sum of the squared weights, offsets aside.
    penalty: float = 0


def losses(cost: float) -> dict[str, Loss]:
    return {
        "squared-error": Loss(squared_error),
        "likelihood": Loss(log_loss),
        # The penalty is minus the log of a standard Gaussian prior on each weight.
        "posterior": Loss(log_loss, penalty=1),
        "kl-divergence": Loss(divergence),
        "cost": Loss(partial(hinge, cost=cost)),
        # Smaller weights make a wider margin.
        "margin": Loss(hinge, penalty=1),
    }


@dataclass(frozen=True)
class Objective:
    """A representation and an evaluation joined on some examples: all that an optimizer sees."""

    model: WeightModel
    loss: Loss
    X: Matrix
    signs: Matrix

    @cached_property
    def penalties(self) -> Matrix:
        return np.where(self.model.offsets, 0.0, self.loss.penalty)

    def __call__(self, weights: Matrix) -> tuple[float, Matrix]:
        """The loss per example, and its gradient."""
        outputs, backward = self.model.forward(weights, self.X)
        charges, slopes = self.loss.charge(outputs, self.signs)
        pull, n = self.penalties * weights, len(self.X)
        return float(charges.sum() + pull @ weights / 2) / n, (backward(slopes) + pull) / n
