"""Errors side by side for each value of a setting, in columns to click."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, TEST, TRAINING, TUNING
from mlviz.geometry.box import Box

STYLES = {
    "training": (TRAINING, "triangle-down"),
    "cross-validation": (TUNING, "diamond"),
    "test": (TEST, "square"),
}


@dataclass(frozen=True)
class Columns:
    title: str
    names: Sequence[str]
    # By a key of STYLES, an error for each column.
    errors: Mapping[str, Sequence[float]]
    picked: int
    # The setting that a click changes, and each column's value of it. None: not to be clicked.
    setting: str
    values: Sequence[float | None]
    # Words over the left end and the right end.
    ends: tuple[str, str]

    @property
    def legend(self) -> list[Key]:
        return [Key(f"{name} error", *STYLES[name]) for name in self.errors]


def columns_panel(columns: Columns, heading: str, under: Sequence[Mark] = ()) -> Panel:
    """Column i stands at x = i. The marks `under` lie beneath the errors."""
    count = len(columns.names)
    highest = max(0.1, *(max(errors) for errors in columns.errors.values()))
    levels = np.arange(0, highest + 1e-9, 0.1 if highest > 0.35 else 0.05)
    box = Box(-0.5, -0.05 * highest, count - 0.5, 1.18 * highest)
    marks: list[Mark] = [
        Line([[(box.x_min, y), (box.x_max, y)] for y in levels], MUTED, 1, opacity=0.25)
    ]
    for place, (name, value) in enumerate(zip(columns.names, columns.values, strict=True)):
        column = shapely.box(place - 0.5, box.y_min, place + 0.5, box.y_max)
        color, opacity = (FOCUS, 0.16) if place == columns.picked else (MUTED, 0.07 * (place % 2))
        pick = None if value is None else {columns.setting: value}
        marks.append(Area(column, color, opacity, pick=pick, name=f"{columns.title}: {name}"))
    marks += under
    for name, errors in columns.errors.items():
        (color, shape), points = STYLES[name], np.column_stack([np.arange(count), errors])
        if count > 1:
            marks.append(Line(points, color, 3))
        marks.append(Dots(points, color, shape, 11))
    height, (left, right) = 1.11 * highest, columns.ends
    marks += [
        Label(box.x_min, height, f"← {left}", INK, 16, "start", shift=(8, 0)),
        Label(box.x_max, height, f"{right} →", INK, 16, "end", shift=(-8, 0)),
    ]
    axes = (
        Axis(columns.title, ticks=dict(enumerate(columns.names))),
        Axis("Error", ticks={y: f"{y:.0%}" for y in levels}),
    )
    return Panel("errors", heading, box, marks, axes, aspect=1.25)
