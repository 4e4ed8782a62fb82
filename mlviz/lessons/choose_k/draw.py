"""Errors against k, and the frontier of one k."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.patterns import Floats
from mlviz.data.plane import Plane
from mlviz.figures.planes import class_dots, plane_axes, region_marks
from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, MUTED, TEST, TRAINING, TUNING
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions

# Color, marker and sideways shift: equal errors must not hide each other.
STYLES = {
    "training": (TRAINING, "triangle-down", -0.2),
    "tuning": (TUNING, "diamond", 0.0),
    "test": (TEST, "square", 0.2),
}
MISTAKE_KEY = Key("tuning mistake", FOCUS, "x")


def error_legend(sets: Sequence[str]) -> list[Key]:
    return [Key(name, *STYLES[name][:2]) for name in sets]


def error_panel(
    ks: Sequence[int],
    errors: Mapping[str, Sequence[float]],
    picked: int,
    flags: Sequence[tuple[str, int, str]],
) -> Panel:
    """A column for each k, to click. A flag is words, the k that they stand over, and a color."""
    highest = max(0.05, *(max(values) for values in errors.values()))
    step = next(step for step in (0.02, 0.05, 0.1, 0.2) if highest <= 6 * step)
    levels = np.arange(math.ceil(highest / step - 1e-9) + 1) * step
    # The flags have a band of their own above the points.
    top = levels[-1]
    box = Box(-0.5, -0.05 * top, len(ks) - 0.5, 1.27 * top)
    marks: list[Mark] = [
        Line([[(box.x_min, y), (box.x_max, y)] for y in levels], MUTED, 1, opacity=0.25)
    ]
    for place, k in enumerate(ks):
        column = shapely.box(place - 0.5, box.y_min, place + 0.5, box.y_max)
        color, opacity = (FOCUS, 0.14) if k == picked else (MUTED, 0.07 * (place % 2))
        marks.append(Area(column, color, opacity, pick={"k": k}, name=f"k = {k}"))
    for row, (words, k, color) in enumerate(flags):
        place, height = ks.index(k), (1.21 - 0.075 * row) * top
        marks.append(Line([(place, box.y_min), (place, height)], color, 1.5, "dot"))
        marks.append(Dots([(place, height)], color, size=7))
        if place < len(ks) / 2:
            marks.append(Label(place, height, words, color, 16, "start", True, (8, 0)))
        else:
            marks.append(Label(place, height, words, color, 16, "end", True, (-8, 0)))
    if "test" not in errors:
        words = "Test error: hidden until you commit"
        marks.append(Label((len(ks) - 1) / 2, 1.14 * top, words, TEST, 17, bold=True))
    for name, values in errors.items():
        color, shape, shift = STYLES[name]
        marks.append(Dots(np.column_stack([np.arange(len(ks)) + shift, values]), color, shape, 12))
    axes = (
        Axis("k, the neighbors that vote", ticks={place: str(k) for place, k in enumerate(ks)}),
        Axis("Error", ticks={y: f"{y:.0%}" for y in levels}),
    )
    return Panel("errors", "Error at each k", box, marks, axes, aspect=1.25)


def frontier_panel(
    plane: Plane, regions: Regions, k: int, tuning: Floats, wrong: NDArray[np.bool_], caption: str
) -> Panel:
    """Cut to the examples' own width, which leaves the chart more room."""
    box, across = Box(*plane.bounds), np.concatenate([plane.points[:, 0], tuning[:, 0]])
    reach = max(np.ptp(across) / 2 + 0.02 * box.size[0], box.size[1] / 2)
    middle = (across.min() + across.max()) / 2
    box = box._replace(x_min=max(box.x_min, middle - reach), x_max=min(box.x_max, middle + reach))
    marks: list[Mark] = [
        *region_marks(regions, width=2.5),
        *class_dots(plane.points, plane.classes, 9 if len(plane.points) <= 300 else 5),
        Dots(tuning[wrong], FOCUS, "x", 8 if wrong.sum() <= 100 else 5),
    ]
    return Panel(
        "knn", f"k = {k}", box, marks, plane_axes(plane), caption=caption, fitted=len(plane.points)
    )
