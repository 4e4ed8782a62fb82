"""One perceptron, corrected mistake by mistake."""

from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.figures.planes import (
    class_dots,
    class_legend,
    examples,
    marker_size,
    plane_panel,
    region_marks,
    ring_size,
)
from mlviz.figures.scene import Dots, Key, Line, Mark, Scene, Stepper
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.contours import sides_of
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.geometry.strips import widest
from mlviz.learners.columns import Ints, Matrix
from mlviz.lessons.neural_nets.compute.perceptron import MOST_MISTAKES, Run, learn, toward_own_class
from mlviz.lessons.neural_nets.draw.charts import errors_panel
from mlviz.lessons.neural_nets.settings import Settings
from mlviz.wording import counted, decimal, named

SCALED = "Its inputs are the two features, scaled to run from about −2 to 2."


@dataclass(frozen=True)
class Result:
    run: Run
    wrong: Ints
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    if not settings.plane.learnable:
        return NothingToLearn(settings.plane, {"wrong": None})
    plane = settings.two_class_plane
    points = plane.centered(plane.points)
    done = learn(points, plane.classes)
    step = min(settings.mistakes, len(done.weights) - 1)
    wrong = (done.weights[: step + 1] @ toward_own_class(points, plane.classes).T <= 0).sum(axis=1)
    numbers = {
        "corrected": step,
        "wrong": int(wrong[-1]),
        "weights": done.weights[step].tolist(),
        "separable": widest(points, plane.classes) is not None,
    }
    return Result(done, wrong, numbers)


def _sides(plane: Plane, weights: Matrix) -> Regions:
    return sides_of(lambda spots: plane.centered(spots) @ weights[:2] + weights[2], plane.box, 2)


def show(settings: Settings, result: Result) -> View:
    plane, done, step = settings.two_class_plane, result.run, result.numbers["corrected"]
    weights, size = done.weights[step], ring_size(len(plane.points)) + 6
    marks: list[Mark] = region_marks(_sides(plane, weights), 3) if step else []
    legend, dot = [], marker_size(len(plane.points), 2)
    if step > 1:
        marks.append(Line(borders(_sides(plane, done.weights[step - 1])), MUTED, 2, "dash"))
        legend.append(Key("the line before", MUTED, "dash"))
    around = (step - 1, MUTED, "just corrected"), (step, FOCUS, "the next mistake")
    rings, ringed = [], []
    for place, color, meaning in around:
        if 0 <= place < len(done.next_mistakes):
            ringed.append(row := done.next_mistakes[place])
            rings.append(Dots([plane.points[row]], color, size=size, hollow=True))
            legend.append(Key(meaning, color, "ring"))
    if plane is settings.plane:
        marks.append(examples(plane))
    else:
        # Merged classes cannot be drawn in.
        marks += class_dots(plane.points, plane.classes, dot)
        legend += class_legend(plane.class_names)
    # Rings go over the crowd, and the ringed examples over any highlight that a ring gets.
    marks += [*rings, *class_dots(plane.points[ringed], plane.classes[ringed], dot)]
    x, y, offset = (decimal(weight, 1) for weight in weights)
    panel = plane_panel(
        "plane",
        "The perceptron",
        plane,
        marks,
        caption=f"weights {x} and {y}, offset {offset}",
    )
    scene = Scene(
        [panel, errors_panel(result.wrong, len(done.weights) - 1, len(plane.points))],
        "A perceptron's line after some mistakes, and how many examples it has had wrong.",
        legend,
        stepper=Stepper("mistakes", range(len(done.weights)), counted(step, "mistake"), 0.6),
        columns=1,
        lead=0.72,
    )
    name = named(plane.class_names[1])
    setup = (
        f"A perceptron says {name} where a weighted sum is above zero. Each mistake nudges its "
        "weights."
    )
    notes = [SCALED * (not settings.generated), *plane.notes]
    return View(setup, scene, _finding(result.numbers, len(plane.points)), notes)


def _finding(numbers: Numbers, count: int) -> str:
    step, wrong = numbers["corrected"], numbers["wrong"]
    if not step:
        return "All its weights start at zero, so every sum is zero, and that counts as a mistake."
    after = f"After {counted(step, 'mistake')}"
    if not wrong:
        return f"{after} it gets all {count:,} examples right, and so it stops."
    told = f"{after} it gets {wrong:,} of the {count:,} examples wrong."
    if numbers["separable"]:
        stops = " This page stops here." * (step == MOST_MISTAKES)
        return f"{told} Some line parts these classes, so in the end it must find one.{stops}"
    return f"{told} No line parts these classes, so it will never stop."
