"""A network's training, which can be taken up at any epoch."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from mlviz.caching import kept
from mlviz.data.plane import Plane
from mlviz.experiments.pool import report
from mlviz.learners.columns import Matrix
from mlviz.lessons.neural_nets.compute.network import Network

# Playing shows these, and the losses are measured at them. Early epochs change the most.
EPOCHS = (*range(40), *range(40, 100, 2), *range(100, 300, 5), *range(300, 1000, 10))
EPOCHS += (*range(1000, 2001, 25),)
MEASURED = frozenset(EPOCHS)
CHECKPOINT_EVERY = 50
# How much of its two running averages Adam keeps at each step.
KEEP_SLOPE, KEEP_SQUARE = 0.9, 0.999


def inputs_of(plane: Plane, points: Matrix) -> Matrix:
    return np.ascontiguousarray(plane.centered(points).T)


@dataclass(frozen=True)
class Training:
    """Equal ones run alike."""

    plane: Plane = field(compare=False, repr=False)
    # The epoch that is wanted, to report progress toward.
    aim: int = field(compare=False, repr=False)
    network: Network
    rate: float
    decay: float
    seed: int
    digest: str

    @classmethod
    def of(
        cls, plane: Plane, aim: int, network: Network, rate: float, decay: float, seed: int
    ) -> Self:
        return cls(plane, aim, network, rate, decay, seed, plane.digest)


@dataclass(frozen=True)
class State:
    epoch: int
    numbers: Matrix
    mean_slope: Matrix
    mean_square: Matrix
    # So far, each as the epoch, the training loss and, if there are test examples, their loss.
    losses: tuple[tuple[float, ...], ...] = ()


def trained(training: Training) -> State:
    """At its aim. Playing costs a few epochs a frame, since checkpoints are kept."""
    state = _advanced(
        training, _checkpoint(training, training.aim // CHECKPOINT_EVERY), training.aim
    )
    return state if state.losses[-1][0] == state.epoch else _measured(training, state)


@kept(400)
def _checkpoint(training: Training, count: int) -> State:
    """Each asks for the one before, so a worker that is new to it starts from the last one kept."""
    if not count:
        numbers = training.network.random_start(training.seed)
        return _measured(training, State(0, numbers, 0 * numbers, 0 * numbers))
    state = _advanced(training, _checkpoint(training, count - 1), count * CHECKPOINT_EVERY)
    report(state.epoch / training.aim)
    return state


def _advanced(training: Training, state: State, until: int) -> State:
    """An epoch is one step of Adam, on the gradient over all the training examples."""
    plane = training.plane
    inputs = inputs_of(plane, plane.points)
    for epoch in range(state.epoch + 1, until + 1):
        slopes = training.network.gradient(state.numbers, inputs, plane.classes, training.decay)
        mean = KEEP_SLOPE * state.mean_slope + (1 - KEEP_SLOPE) * slopes
        square = KEEP_SQUARE * state.mean_square + (1 - KEEP_SQUARE) * slopes**2
        # Both averages began at zero, which the divisions make up for.
        size = np.sqrt(square / (1 - KEEP_SQUARE**epoch)) + 1e-8
        step = training.rate / (1 - KEEP_SLOPE**epoch) * mean / size
        state = State(epoch, state.numbers - step, mean, square, state.losses)
        if epoch in MEASURED:
            state = _measured(training, state)
    return state


def _measured(training: Training, state: State) -> State:
    plane = training.plane
    sets = [(plane.points, plane.classes), (plane.test_points, plane.test_classes)]
    losses = (
        training.network.loss(state.numbers, inputs_of(plane, points), classes)
        for points, classes in sets
        if len(points)
    )
    return replace(state, losses=(*state.losses, (state.epoch, *losses)))
