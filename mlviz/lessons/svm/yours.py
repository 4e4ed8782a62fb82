"""A line placed by hand, and its margin beside the widest."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.planes import examples, plane_panel
from mlviz.figures.scene import Area, Button, Handle, Key, Line, Mark, Scene
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry import strips
from mlviz.learners.columns import Matrix
from mlviz.lessons.svm import draw
from mlviz.lessons.svm.margin import SCALED
from mlviz.lessons.svm.settings import ENDS, Settings
from mlviz.wording import counted, figure

SETUP = (
    "A line's margin is the empty strip that it runs down the middle of. Drag the two pink dots."
)


@dataclass(frozen=True)
class Result:
    w: Matrix
    b: float
    # Each example's distance from the line, below zero on the wrong side.
    distances: Matrix
    widest: tuple[Matrix, float, float] | None
    numbers: Numbers


def _ends(settings: Settings) -> Matrix:
    return np.reshape([settings.value(name) for name in ENDS], (2, 2)) * 1.0


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"your_width": None, "widest_width": None})
    w, b = strips.through(*_ends(settings))
    distances = ((plane.points @ w + b) * np.where(plane.classes, 1, -1)).round(12)
    # Each side stands for whichever class makes for fewer mistakes.
    if (distances < 0).sum() > (distances > 0).sum():
        w, b, distances = -w, -b, -distances
    widest, mistakes = strips.widest(plane.points, plane.classes), int((distances <= 0).sum())
    numbers = {
        "mistakes": mistakes,
        "your_width": 0.0 if mistakes else float(2 * distances.min()),
        "widest_width": widest[2] if widest else None,
    }
    return Result(w, b, distances, widest, numbers)


def show(settings: Settings, result: Result) -> View:
    plane, numbers, distances = settings.plane, result.numbers, result.distances
    marks: list[Mark] = draw.strip_marks(
        plane.box, result.w, result.b, numbers["your_width"] / 2, FOCUS
    )
    legend = [Key("on the wrong side" if numbers["mistakes"] else "nearest", FOCUS, "ring")]
    buttons = []
    if result.widest:
        label = f"{'Hide' if settings.widest else 'Show'} the widest"
        buttons.append(Button(label, {"widest": not settings.widest}))
    if result.widest and settings.widest:
        w, b, width = result.widest
        marks.append(Area(strips.between(plane.box, w, b, -width / 2, width / 2), INK, 0.1))
        marks.append(Line(strips.level(plane.box, w, b), INK, 2.5))
        legend.append(Key("the widest", INK))
    (x1, y1), (x2, y2) = _ends(settings)
    marks += [
        draw.rings(plane, distances <= max(distances.min(), 0), FOCUS),
        examples(plane),
        Handle(x1, y1, ("x1", "y1")),
        Handle(x2, y2, ("x2", "y2")),
    ]
    caption = f"margin {figure(numbers['your_width'])}"
    caption += f" · widest {figure(numbers['widest_width'])}" if result.widest else ""
    scene = Scene(
        [plane_panel("yours", "Your line", plane, marks, caption=caption)],
        "A line that you place between two classes, and the empty strip around it.",
        legend,
        buttons=buttons,
    )
    return View(SETUP, scene, _finding(numbers), [SCALED * (not settings.generated)])


def _finding(numbers: Numbers) -> str:
    wrong = (
        f"Your line puts {counted(numbers['mistakes'], 'example')} on the wrong side or right on it"
    )
    if numbers["widest_width"] is None:
        return f"{wrong}. No line parts these two classes, so an SVM must allow some slack."
    yours, widest = figure(numbers["your_width"]), figure(numbers["widest_width"])
    if numbers["mistakes"]:
        return f"{wrong}, so it has no margin. The widest there can be is {widest}."
    if yours == widest:
        return f"Your margin is {yours} wide. To three digits, no line has a wider one."
    return f"Your line parts the classes, with a margin {yours} wide. The widest is {widest}."
