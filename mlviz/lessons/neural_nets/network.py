"""A network at one epoch of its training: its units, its frontier and its loss."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_panel, region_marks
from mlviz.figures.scene import Button, Key, Mark, Panel, Scene, Stepper
from mlviz.figures.theme import SAMPLE, TEST, TRAINING
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.contours import argmax_regions
from mlviz.geometry.regions import placed_in
from mlviz.learners.columns import Matrix
from mlviz.lessons.neural_nets.compute.network import Network, log_probabilities
from mlviz.lessons.neural_nets.compute.training import EPOCHS, State, Training, inputs_of, trained
from mlviz.lessons.neural_nets.draw import wiring
from mlviz.lessons.neural_nets.draw.charts import loss_panel
from mlviz.lessons.neural_nets.settings import Settings
from mlviz.wording import counted, decimal, percent

ACROSS, UP = np.linspace(0, 1, 97), np.linspace(0, 1, 49)
GRID = np.stack(np.meshgrid(ACROSS, UP), axis=-1).reshape(-1, 2)
# A unit's small picture takes every so-manyth line of the grid.
COARSER = 4
RANGES = {"tanh": (-1, 1), "sigmoid": (0, 1)}
FRAME_SECONDS = 0.04
SETUP = "Each small picture shows what one unit answers over the plane. Press play, or pick a unit."
OWN_SCALE = "Each hidden unit is shaded from its own lowest answer to its highest."


@dataclass(frozen=True)
class Result:
    network: Network
    state: State
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"train_accuracy": None, "test_accuracy": None})
    network = Network((2, *settings.hidden, len(plane.class_names)), settings.activation)
    knobs = settings.value("rate"), settings.decay, settings.seed
    state = trained(Training.of(plane, settings.epoch, network, *knobs))

    def accuracy(points: Matrix, classes: np.ndarray) -> float | None:
        scores = network.forward(state.numbers, inputs_of(plane, points))[-1]
        return float(np.mean(scores.argmax(axis=0) == classes)) if len(points) else None

    _, train_loss, *test_loss = state.losses[-1]
    numbers = {
        "train_accuracy": accuracy(plane.points, plane.classes),
        "test_accuracy": accuracy(plane.test_points, plane.test_classes),
        "train_loss": train_loss,
        "test_loss": test_loss[0] if test_loss else None,
        "hidden_units": sum(settings.hidden),
        "parameters": len(state.numbers),
        "largest_weight": max(float(np.abs(w).max()) for w, _ in network.layers(state.numbers)),
    }
    return Result(network, state, numbers)


def _as_shares(answers: Matrix, activation: str) -> Matrix:
    """From 0 to 1: over the activation's range or, if it has none, over each unit's own."""
    own = answers.min(axis=(1, 2), keepdims=True), answers.max(axis=(1, 2), keepdims=True)
    low, high = RANGES.get(activation, own)
    return (answers - low) / np.maximum(np.subtract(high, low), 1e-12)


def _picked(settings: Settings) -> wiring.Place | None:
    layer, unit = map(int, (settings.unit or "0.0").split("."))
    exists = 0 < layer <= settings.layers and unit <= settings.hidden[layer - 1]
    return (layer, unit - 1) if exists else None


def show(settings: Settings, result: Result) -> View:
    plane, network, state, picked = settings.plane, result.network, result.state, _picked(settings)
    values = network.forward(state.numbers, inputs_of(plane, plane.box.from_unit(GRID)))
    inputs, *hidden, scores = (each.reshape(-1, len(UP), len(ACROSS)) for each in values)
    small = (slice(None), slice(None, None, COARSER), slice(None, None, COARSER))
    shares = [
        _as_shares(inputs[small], "none"),
        *(_as_shares(answers[small], settings.activation) for answers in hidden),
        np.exp(log_probabilities(scores[small])),
    ]
    finding = _finding(settings, result.numbers)
    if picked:
        answers = hidden[picked[0] - 1][picked[1]]
        main, finding = _unit_panel(settings, plane, picked, answers), _about_unit(picked, answers)
    else:
        sides = placed_in(plane.box, argmax_regions(np.arange(len(scores)), ACROSS, UP, scores))
        marks, right = [*region_marks(sides), examples(plane)], result.numbers["train_accuracy"]
        main = plane_panel("plane", "Its frontier", plane, marks, caption=f"train {percent(right)}")
    losses = [
        Key("training loss", TRAINING),
        *[Key("test loss", TEST)] * bool(len(plane.test_points)),
    ]
    scene = Scene(
        [
            wiring.network_panel(plane, network.layers(state.numbers), shares, picked),
            main,
            loss_panel(np.array(state.losses), len(scores)),
        ],
        "A network with a picture of each unit's answers, its frontier, and its loss by epoch.",
        [*wiring.LEGEND, *losses],
        stepper=Stepper("epoch", EPOCHS, f"epoch {settings.epoch:,}", FRAME_SECONDS),
        buttons=[Button("Untrain", {"epoch": 0})],
        # A square plane would come out small over the chart.
        columns=1 if settings.generated else 3,
        lead=0.52 if settings.generated else None,
    )
    has_own_scale = settings.layers and settings.activation not in RANGES
    notes = [OWN_SCALE] if has_own_scale else []
    return View(SETUP, scene, finding, notes)


def _unit_panel(settings: Settings, plane: Plane, picked: wiring.Place, answers: Matrix) -> Panel:
    xs, ys = (plane.box[j] + ticks * plane.box.size[j] for j, ticks in enumerate((ACROSS, UP)))
    marks: list[Mark] = wiring.shades(
        xs, ys, _as_shares(answers[None], settings.activation)[0], SAMPLE
    )
    title = f"What unit {picked[1] + 1} of layer {picked[0]} answers"
    return plane_panel("plane", title, plane, [*marks, examples(plane)])


def _about_unit(picked: wiring.Place, answers: Matrix) -> str:
    low, high = decimal(answers.min()), decimal(answers.max())
    if low == high:
        return f"This unit answers {low} all over the picture, so it tells the next layer nothing."
    sees = (
        "It sees one weighted sum of the inputs, so its bands are straight."
        if picked[0] == 1
        else "It sees a weighted sum of the answers of the layer before."
    )
    return f"This unit's answers run from {low} to {high}. {sees}"


def _finding(settings: Settings, numbers: Numbers) -> str:
    when = (
        f"After {counted(settings.epoch, 'epoch')}"
        if settings.epoch
        else "With its random first weights"
    )
    told = f"{when} it gets {percent(numbers['train_accuracy'])} of the training examples right"
    if numbers["test_accuracy"] is not None:
        told += f", and {percent(numbers['test_accuracy'])} of the test examples"
    if not settings.layers:
        return f"{told}. With no hidden layer, its frontiers can only be straight."
    if settings.activation == "none":
        return (
            f"{told}. With no activation, its frontiers stay straight, however many layers it has."
        )
    if settings.units1 == 1:
        return (
            f"{told}. With one unit in the first layer, its frontiers can only be parallel lines."
        )
    return f"{told}."
