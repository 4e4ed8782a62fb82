"""A network of layers: the forward pass, the loss, and backpropagation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from mlviz.learners.columns import Ints, Matrix


class Activation(NamedTuple):
    bend: Callable[[Matrix], Matrix]
    # How steep the bend is, given what came out of it.
    slope: Callable[[Matrix], Matrix]


ACTIVATIONS = {
    "tanh": Activation(np.tanh, lambda out: 1 - out**2),
    "relu": Activation(lambda sums: np.maximum(sums, 0), lambda out: np.heaviside(out, 0)),
    "sigmoid": Activation(expit, lambda out: out * (1 - out)),
    "none": Activation(lambda sums: sums, np.ones_like),
}


class Layer(NamedTuple):
    # This layer's units x the units before.
    weights: Matrix
    offsets: Matrix


@dataclass(frozen=True)
class Network:
    """Its shape alone. All its numbers are one flat array, which `layers` cuts up.

    Every array of values is units x examples.
    """

    # The inputs, each hidden layer's units, and the classes.
    sizes: tuple[int, ...]
    activation: str

    def layers(self, numbers: Matrix) -> list[Layer]:
        """Views, so that writing to a layer writes to `numbers`."""
        layers, start = [], 0
        for before, units in pairwise(self.sizes):
            middle, end = start + units * before, start + units * (before + 1)
            layers.append(Layer(numbers[start:middle].reshape(units, before), numbers[middle:end]))
            start = end
        return layers

    def random_start(self, seed: int) -> Matrix:
        """Each unit's weights are scaled to its count of inputs, so that its sum starts modest."""
        rng = np.random.default_rng([seed, 2])
        numbers = rng.normal(size=sum(units * (n + 1) for n, units in pairwise(self.sizes)))
        for weights, offsets in self.layers(numbers):
            weights /= np.sqrt(weights.shape[1])
            offsets *= 0.3
        return numbers

    def forward(self, numbers: Matrix, inputs: Matrix) -> list[Matrix]:
        """The inputs, each hidden layer's answers, and last the classes' scores."""
        values, layers = [inputs], self.layers(numbers)
        for layer in layers:
            sums = layer.weights @ values[-1] + layer.offsets[:, None]
            values.append(sums if layer is layers[-1] else ACTIVATIONS[self.activation].bend(sums))
        return values

    def blames(self, numbers: Matrix, values: Sequence[Matrix], classes: Ints) -> list[Matrix]:
        """For each layer, how fast each example's loss rises with each unit's sum."""
        blame = np.exp(log_probabilities(values[-1]))
        blame[classes, np.arange(len(classes))] -= 1
        blames = [blame]
        # A unit gets the blame of those that it feeds, by its weights, times its own slope.
        for layer, answers in zip(self.layers(numbers)[:0:-1], values[-2:0:-1], strict=True):
            blames.append(
                layer.weights.T @ blames[-1] * ACTIVATIONS[self.activation].slope(answers)
            )
        return blames[::-1]

    def gradient(self, numbers: Matrix, inputs: Matrix, classes: Ints, decay: float = 0) -> Matrix:
        """Of the mean loss, plus `decay` times half the sum of the squared weights."""
        values, slopes = self.forward(numbers, inputs), np.empty_like(numbers)
        blames = self.blames(numbers, values, classes)
        for now, slope, before, blame in zip(
            self.layers(numbers), self.layers(slopes), values, blames, strict=False
        ):
            slope.weights[:] = blame @ before.T / len(classes) + decay * now.weights
            slope.offsets[:] = blame.sum(axis=1) / len(classes)
        return slopes

    def loss(self, numbers: Matrix, inputs: Matrix, classes: Ints) -> float:
        """Minus the mean logarithm of the probability that it gives the right class."""
        logs = log_probabilities(self.forward(numbers, inputs)[-1])
        return float(-logs[classes, np.arange(len(classes))].mean())


def log_probabilities(scores: Matrix) -> Matrix:
    """The softmax's. scipy's own spends longer on its checks than on arrays this small."""
    below_top = scores - scores.max(axis=0)
    return below_top - np.log(np.exp(below_top).sum(axis=0))
