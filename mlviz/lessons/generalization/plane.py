"""What the two parts on the plane share."""

from collections.abc import Sequence

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_axes, plane_editor
from mlviz.figures.scene import Examples, Panel, Scene
from mlviz.frame import sources
from mlviz.frame.view import View
from mlviz.geometry.box import Box
from mlviz.learners.registry import ran_out_of_steps
from mlviz.lessons.generalization.compute.held_out import Exam
from mlviz.lessons.generalization.settings import Settings


def can_learn(plane: Plane) -> bool:
    return len(np.unique(plane.classes)) > 1


def nothing_to_learn(setup: str, base: Plane, plane: Plane) -> View:
    advice = (
        "Add an example of a second class." if len(plane.points) else "Click to add an example."
    )
    panel = Panel(
        "real-train",
        "Training set",
        Box(*plane.bounds),
        [Examples(plane.points, plane.classes)],
        plane_axes(plane),
        note=advice,
        fitted=len(plane.points),
    )
    scene = Scene([panel], "Too few classes to learn from.", editor=plane_editor("points", base))
    return View(setup, scene, f"A learner needs examples of two classes. {advice}")


def data_notes(settings: Settings, plane: Plane, exams: Sequence[Exam]) -> list[str]:
    notes = list(plane.notes)
    if any(ran_out_of_steps(exam.fit.model) for exam in exams):
        notes.append("The learner used up its steps before it settled.")
    if not sources.is_generated(settings):
        notes.append(sources.dataset(settings).credit)
    return notes
