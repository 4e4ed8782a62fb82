"""One example's way forward through a tiny network, and its error's way back."""

from dataclasses import dataclass

import numpy as np

from mlviz.learners.columns import Matrix
from mlviz.lessons.neural_nets.compute.network import Layer, Network, log_probabilities


@dataclass(frozen=True)
class Trace:
    """Lists go by layer, and arrays by unit."""

    layers: list[Layer]
    inputs: Matrix
    right_class: int
    sums: list[Matrix]
    hidden: Matrix
    probabilities: Matrix
    loss: float
    blames: list[Matrix]
    slopes: list[Layer]
    # After one step against those slopes.
    new_layers: list[Layer]
    new_probabilities: Matrix
    new_loss: float


def trace(inputs: Matrix, right_class: int, activation: str, rate: float, seed: int) -> Trace:
    """Through two hidden units. Inputs and weights are rounded, so a sum can be checked by hand."""
    network, classes = Network((2, 2, 2), activation), np.array([right_class])
    numbers, column = network.random_start(seed).round(1), inputs.round(1)[:, None]
    layers, values = network.layers(numbers), network.forward(numbers, column)
    slopes = network.gradient(numbers, column, classes)
    stepped = numbers - rate * slopes
    return Trace(
        layers,
        column[:, 0],
        right_class,
        [w @ before[:, 0] + b for (w, b), before in zip(layers, values, strict=False)],
        values[1][:, 0],
        np.exp(log_probabilities(values[-1]))[:, 0],
        network.loss(numbers, column, classes),
        [blame[:, 0] for blame in network.blames(numbers, values, classes)],
        network.layers(slopes),
        network.layers(stepped),
        np.exp(log_probabilities(network.forward(stepped, column)[-1]))[:, 0],
        network.loss(stepped, column, classes),
    )
