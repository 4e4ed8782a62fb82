"""The linear SVM: the widest strip, the examples that hold it, and the price of slack."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.planes import examples, plane_panel
from mlviz.figures.scene import Key, Line, Mark, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.learner_words import unsettled_note
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.strips import level
from mlviz.lessons.svm import draw
from mlviz.lessons.svm.compute import SAME, Machine
from mlviz.lessons.svm.settings import Settings
from mlviz.wording import counted, figure

SETUP = (
    "An SVM draws a wide strip between the classes, as empty as it can afford. Drag any example."
)
SCALED = "Widths are measured with both features scaled to run from 0 to 1."


@dataclass(frozen=True)
class Result:
    machine: Machine
    # Before the visitor's edits, if those have moved the line.
    earlier: Machine | None
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    plane, base = settings.plane, settings.base_plane()
    if not plane.learnable:
        return NothingToLearn(plane, {"margin_width": None, "support_vectors": 0})
    machine = Machine.fit(plane.points, plane.classes, kernel="linear", C=settings.cost)
    (w, b), earlier, moved = machine.line, None, None
    if settings.points and not settings.drawn_from_scratch and base.learnable:
        earlier = Machine.fit(base.points, base.classes, kernel="linear", C=settings.cost)
        moved = _differ(machine, earlier, plane.box)
    is_flat = np.linalg.norm(w) * np.linalg.norm(plane.box.size) < SAME
    numbers = {
        "margin_width": None if is_flat else float(2 / np.linalg.norm(w)),
        "support_vectors": int(machine.supports.sum()),
        "with_slack": int(machine.has_slack.sum()),
        "mistakes": int((~machine.is_right).sum()),
        "line_in_sight": not (is_flat or level(plane.box, w, b).is_empty),
        "w": w.tolist(),
        "b": b,
        "test_accuracy": machine.test_accuracy(plane),
        "moved": moved,
    }
    return Result(machine, earlier if moved else None, numbers)


def _differ(one: Machine, other: Machine, box: Box) -> bool:
    corners = np.array(box.polygon.exterior.coords)
    scores = [corners @ w + b for w, b in (one.line, other.line)]
    return not np.allclose(scores[0], scores[1], rtol=SAME, atol=SAME)


def show(settings: Settings, result: Result) -> View:
    plane, machine, numbers = settings.plane, result.machine, result.numbers
    (w, b), width = machine.line, numbers["margin_width"]
    marks: list[Mark] = draw.strip_marks(plane.box, w, b, 1) if width else []
    legend = [draw.SUPPORT, *[draw.EDGE] * bool(width)]
    if earlier := result.earlier:
        marks.append(Line(level(plane.box, *earlier.line), MUTED, 2, "dot"))
        legend.append(Key("before your edits", MUTED, "dot"))
    if width and (rows := machine.has_slack).any():
        short = (1 - machine.margins[rows]) * np.where(plane.classes[rows], 1, -1)
        feet = plane.points[rows] + short[:, None] * w / (w @ w)
        marks.append(Line(np.stack([plane.points[rows], feet], axis=1), FOCUS, 2, opacity=0.8))
        legend.append(Key("slack", FOCUS))
    marks += [draw.rings(plane, machine.supports), examples(plane)]
    scene = Scene(
        [plane_panel("svm", "Linear SVM", plane, marks)],
        "A line between two classes, the strip around it, and the examples that hold it in place.",
        legend,
    )
    notes = [unsettled_note("the SVM") * machine.unsettled, SCALED * (not settings.generated)]
    return View(SETUP, scene, _finding(numbers, len(plane.points)), notes)


def _finding(numbers: Numbers, count: int) -> str:
    if numbers["margin_width"] is None:
        return "No line would save enough slack here, so the SVM draws none: it has no margin."
    if not numbers["line_in_sight"]:
        return (
            f"The margin is {figure(numbers['margin_width'])} wide, and its line lies off the "
            "picture, so every example gets the same class. Try a higher C."
        )
    held = (
        f"The margin is {figure(numbers['margin_width'])} wide, and is held by "
        f"{numbers['support_vectors']:,} of the {counted(count, 'example')}."
    )
    slack, wrong = numbers["with_slack"], numbers["mistakes"]
    inside = "None lies inside it."
    if slack:
        inside = f"{slack:,} of those {'needs' if slack == 1 else 'need'} slack"
        inside += f", with {wrong:,} on the wrong side of the line." if wrong else "."
    edits = {
        None: "",
        True: " Your edits have changed it.",
        False: " Your edits have not changed it.",
    }
    return f"{held} {inside}{edits[numbers['moved']]}"
