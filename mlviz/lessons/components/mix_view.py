"""What every mix's screen shares: its accuracy, and a panel for each component under its menu."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_panel
from mlviz.figures.scene import Mark, Panel, Scene
from mlviz.frame.view import Numbers
from mlviz.lessons.components.compute.mixes import Mix
from mlviz.wording import percent

SETUP = "Swap any of the three parts from the menu over its panel, then play the search."


def accuracies(plane: Plane, train: NDArray[Any], test: NDArray[Any]) -> Numbers:
    """Of these predictions for the training and the test examples."""
    return {
        "train_accuracy": float(np.mean(train == plane.classes)),
        "test_accuracy": float(np.mean(test == plane.test_classes)) if len(test) else None,
    }


def scored(numbers: Numbers) -> str:
    if numbers["test_accuracy"] is None:
        return f"{percent(numbers['train_accuracy'])} of its training examples right"
    return f"{percent(numbers['test_accuracy'])} of test examples right"


def frontier_panel(plane: Plane, marks: Sequence[Mark], predictions: NDArray[Any]) -> Panel:
    marks = [*marks, examples(plane)]
    caption = f"train {percent(np.mean(predictions == plane.classes))}"
    return plane_panel("representation", "", plane, marks, aspect=1, caption=caption)


def mix_scene(mix: Mix, panels: Sequence[Panel], finding: str, **more: Any) -> Scene:
    """Gives each panel its menu, and starts any caption with the name of its component."""
    headed = [
        replace(
            panel,
            title=name,
            chooser=setting,
            caption=panel.caption and f"{setting.capitalize()} · {panel.caption}",
        )
        for panel, name, setting in zip(panels, mix.names, Mix._fields, strict=True)
    ]
    return Scene(headed, f"{', '.join(mix.names)}. {finding}", **more)
