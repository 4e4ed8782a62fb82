"""What every mix's screen shares: a panel for each component, headed by its menu."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_axes, plane_editor
from mlviz.figures.scene import Examples, Key, Mark, Panel, Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.lessons.components.compute.component_mixes import Mix
from mlviz.wording import percent

SETUP = "Swap any of the three parts from the menu over its panel, then play the search."


@dataclass(frozen=True)
class Stage:
    mix: Mix
    base: Plane
    plane: Plane

    def accuracies(self, train: NDArray[Any], test: NDArray[Any]) -> Numbers:
        """Of these predictions for the training and the test examples."""
        plane = self.plane
        return {
            "train_accuracy": float(np.mean(train == plane.classes)),
            "test_accuracy": float(np.mean(test == plane.test_classes)) if len(test) else None,
        }

    def panel(self, marks: Sequence[Mark]) -> Panel:
        return Panel(
            "representation", "", Box(*self.plane.bounds), marks, plane_axes(self.plane), 1
        )

    def headed(self, panels: Sequence[Panel]) -> list[Panel]:
        """Gives each panel its menu, and starts any caption with the name of its component."""
        return [
            replace(
                panel,
                title=name,
                chooser=setting,
                caption=panel.caption and f"{setting.capitalize()} · {panel.caption}",
            )
            for panel, name, setting in zip(panels, self.mix.names, Mix._fields, strict=True)
        ]

    def view(
        self,
        marks: Sequence[Mark],
        beside: tuple[Panel, Panel],
        finding: str,
        *,
        caption: str = "",
        stepper: Stepper | None = None,
        legend: Sequence[Key] = (),
        notes: Sequence[str] = (),
    ) -> View:
        """`marks` go under the examples, which can be edited."""
        plane = self.plane
        first = self.panel([*marks, Examples(plane.points, plane.classes)])
        scene = Scene(
            self.headed([replace(first, caption=caption, fitted=len(plane.points)), *beside]),
            f"{', '.join(self.mix.names)}. {finding}",
            legend,
            plane_editor("points", self.base),
            stepper=stepper,
            columns=3,
        )
        return View(SETUP, scene, finding, [*notes, *plane.notes])


def scored(numbers: Numbers) -> str:
    if numbers["test_accuracy"] is None:
        return f"{percent(numbers['train_accuracy'])} of its training examples right"
    return f"{percent(numbers['test_accuracy'])} of test examples right"
