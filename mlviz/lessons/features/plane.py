"""What the two parts on the plane share: the examples, how learners are scored, and the panel."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_axes, plane_editor
from mlviz.figures.scene import Editor, Examples, Mark, Panel, Scene
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.lessons.features.compute.square_planes import SQUARE, square_plane
from mlviz.lessons.features.settings import Settings

BOX = Box(*SQUARE)


@dataclass(frozen=True)
class Unlearnable:
    """The result when the examples do not hold both classes."""

    plane: Plane
    numbers: Numbers


def base_plane(settings: Settings) -> Plane:
    return square_plane(settings.data, settings.n, settings.noise, settings.seed)


def has_both_classes(plane: Plane) -> bool:
    return len(np.unique(plane.classes)) == 2


def accuracy(model: Any, plane: Plane) -> float:
    """On the test examples. A drawing made from scratch has none, so there on its own."""
    if len(plane.test_points):
        return float(np.mean(model.predict(plane.test_points) == plane.test_classes))
    return float(np.mean(model.predict(plane.points) == plane.classes))


def scored_on(plane: Plane) -> str:
    return "test" if len(plane.test_points) else "training"


def editor(settings: Settings) -> Editor:
    return plane_editor("points", base_plane(settings))


def plane_panel(plane: Plane, title: str, marks: Sequence[Mark], **more: Any) -> Panel:
    marks = [*marks, Examples(plane.points, plane.classes)]
    return Panel("plane", title, BOX, marks, plane_axes(plane), fitted=len(plane.points), **more)


def show_unlearnable(settings: Settings, result: Unlearnable) -> View:
    panel = plane_panel(result.plane, "The plane", [], note="Choose a class, and click to add.")
    return View(
        "A learner needs examples of both classes.",
        Scene([panel], "A plane that lacks a class.", editor=editor(settings)),
        "There is nothing to tell apart yet. Add examples of both A and B.",
    )
