"""One example forward and its error backward, with the numbers."""

from mlviz.data.plane import Plane
from mlviz.figures.planes import class_dots, class_legend, marker_size, plane_panel
from mlviz.figures.scene import Dots, Key, Mark, Panel, Scene, Stepper
from mlviz.figures.theme import FOCUS
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Result, View
from mlviz.lessons.neural_nets.compute.network import ACTIVATIONS
from mlviz.lessons.neural_nets.compute.one_example import Trace, trace
from mlviz.lessons.neural_nets.draw import numbers as stages
from mlviz.lessons.neural_nets.settings import STAGES, Settings
from mlviz.wording import decimal, named, percents

SETUP = (
    "One example goes forward through a tiny untrained network, and its error comes back. Press "
    "play."
)
CAPTIONS = ("inputs", "forward", "forward", "backward", "backward", "slopes", "one step")
BENDS = {
    "tanh": "tanh bends that to",
    "relu": "ReLU, which turns what is below zero into zero, gives",
    "sigmoid": "the sigmoid bends that to",
    "none": "with no activation it answers",
}
ROUNDED = "Inputs and first weights are rounded to one decimal. Other numbers are shown rounded."


def _row(settings: Settings) -> int:
    return (settings.example - 1) % len(settings.plane.points)


def run(settings: Settings) -> Result[Trace] | NothingToLearn:
    if not settings.plane.learnable:
        return NothingToLearn(settings.plane, {"loss": None})
    plane = settings.two_class_plane
    row, rate = _row(settings), settings.value("rate")
    inputs = plane.centered(plane.points[row])
    found = trace(inputs, int(plane.classes[row]), settings.activation, rate, settings.seed)
    numbers = {
        "inputs": found.inputs.tolist(),
        "hidden": found.hidden.tolist(),
        "probabilities": found.probabilities.tolist(),
        "loss": found.loss,
        "blames": [blame.tolist() for blame in found.blames],
        "slopes": [layer.weights.tolist() for layer in found.slopes],
        "new_loss": found.new_loss,
    }
    return Result(found, numbers)


def _chooser(plane: Plane, row: int) -> Panel:
    picks = [{"example": number} for number in range(1, len(plane.points) + 1)]
    marks: list[Mark] = [
        *class_dots(plane.points, plane.classes, marker_size(len(plane.points), 8)),
        Dots(plane.points, opacity=0, picks=picks),
        Dots([plane.points[row]], FOCUS, size=24, hollow=True),
    ]
    return plane_panel("plane", "Pick an example", plane, marks)


def show(settings: Settings, result: Result[Trace]) -> View:
    plane, stage = settings.two_class_plane, settings.stage
    scene = Scene(
        [stages.numbers_panel(plane, result.value, stage), _chooser(plane, _row(settings))],
        "A network of two hidden units with its numbers, and the example that goes through it.",
        [*class_legend(plane.class_names), Key("this example", FOCUS, "ring")],
        stepper=Stepper("stage", range(STAGES), CAPTIONS[stage], 2.5),
        columns=1,
        lead=0.7,
    )
    scaled = "" if settings.generated else "The features are scaled to run from about −2 to 2."
    return View(SETUP, scene, _finding(settings, result.value), [ROUNDED, scaled, *plane.notes])


def _term(value: float, digits: int = 2) -> str:
    written = decimal(value, digits)
    return f"({written})" if written.startswith("−") else written


def _finding(settings: Settings, trace: Trace) -> str:
    right, (first, second) = trace.right_class, trace.layers
    name, (x, y) = named(settings.two_class_plane.class_names[right]), trace.inputs
    share, blame = percents(trace.probabilities)[right], trace.blames[1]
    match settings.stage:
        case stages.INPUTS:
            return (
                f"This example is of class {name}. Its inputs are {decimal(x, 1)} and "
                f"{decimal(y, 1)}."
            )
        case stages.HIDDEN:
            (u, v), b = first.weights[0], first.offsets[0]
            return (
                f"The upper hidden unit adds up {_term(u, 1)} × {_term(x, 1)} + {_term(v, 1)} × "
                f"{_term(y, 1)} + {_term(b, 1)} = {decimal(trace.sums[0][0])}, and "
                f"{BENDS[settings.activation]} {decimal(trace.hidden[0])}."
            )
        case stages.OUTPUTS:
            upper, lower = map(decimal, trace.sums[1])
            return (
                f"The classes add up the hidden answers, to {upper} and {lower}. As probabilities, "
                f"that gives the right class, {name}, {share}. The loss is minus its logarithm: "
                f"{decimal(trace.loss)}."
            )
        case stages.OUTPUT_BLAME:
            return (
                f"A unit's blame is how fast the loss rises with its sum. For a class, that is its "
                f"probability less what it should be: for {name}, {decimal(blame[right] + 1)} − 1 "
                f"≈ {decimal(blame[right])}."
            )
        case stages.HIDDEN_BLAME:
            (u, v), slope = (
                second.weights[:, 0],
                ACTIVATIONS[settings.activation].slope(trace.hidden)[0],
            )
            return (
                f"Blame flows back along the weights. The upper hidden unit gets {_term(u, 1)} × "
                f"{_term(blame[0])} + {_term(v, 1)} × {_term(blame[1])}, times its activation's "
                f"slope of {decimal(slope)}: about {decimal(trace.blames[0][0])}."
            )
        case stages.SLOPES:
            return (
                "The loss's slope along a weight is what goes into its line, times the blame at "
                f"the line's end. At the top left, {_term(x, 1)} × {_term(trace.blames[0][0])} ≈ "
                f"{decimal(trace.slopes[0].weights[0, 0])}."
            )
    before, after = decimal(trace.loss, 3), decimal(trace.new_loss, 3)
    moved = f"Each weight moves against its slope, by {settings.value('rate'):g} times that slope."
    if before == after:
        return f"{moved} To three decimals, this example's loss stays at {before}."
    if trace.new_loss > trace.loss:
        return f"{moved} That step is too long: this example's loss rises from {before} to {after}."
    return f"{moved} This example's loss falls from {before} to {after}."
