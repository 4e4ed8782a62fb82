"""Examples seen from above and lifted onto a surface, rankings, and the patterns of a group."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.bars import UNIT, Bar, bar_marks
from mlviz.figures.camera import Camera
from mlviz.figures.planes import examples, plane_axes, plane_panel
from mlviz.figures.scene import Area, Axis, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import rulings
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.learners.columns import Matrix, Rows
from mlviz.lessons.features.compute import EDGE, HALF_HEIGHT, Lifting
from mlviz.wording import shortened

REACH = (EDGE, EDGE, HALF_HEIGHT)
# Just inside the square, so that clipping keeps the outermost wires.
_TICKS = np.linspace(-EDGE, EDGE, 13) * 0.999
WIRES = shapely.multilinestrings(rulings(Box(-EDGE, -EDGE, EDGE, EDGE), _TICKS, _TICKS))
WIRE_STEP = 0.1
# Shares of a ranking's width.
PLACE_ROOM, LETTER_ROOM, READING_ROOM = 0.12, 0.021, 0.15


def square_panel(title: str, plane: Plane, marks: Sequence[Mark], **more: Any) -> Panel:
    """An axis in a real feature's own units says which letter of a formula is made from it."""
    axes = tuple(
        axis if axis.title == letter else replace(axis, title=f"{shortened(axis.title)} → {letter}")
        for axis, letter in zip(plane_axes(plane), "xy", strict=True)
    )
    return plane_panel("plane", title, plane, [*marks, examples(plane)], axes=axes, **more)


def lifted_marks(
    camera: Camera, plane: Plane, regions: Regions, lifting: Lifting, height: str
) -> list[Mark]:
    """From back to front: the floor, the class behind the cutting plane, the plane, the other."""
    frontier, cut = shapely.segmentize(borders(regions), WIRE_STEP), lifting.plane
    lifted, predicted = lifting.place(plane.points), lifting.model.predict(plane.points)
    size = 10 if len(lifted) <= 200 else 7

    def side(c: int) -> list[Mark]:
        wires = shapely.segmentize(WIRES.intersection(regions.get(c, shapely.Polygon())), WIRE_STEP)
        own = predicted == c
        return [
            Line(camera.drape(wires, lifting.place), CLASS_COLORS[c], 1, opacity=0.5),
            *camera.cloud(lifted[own], plane.classes[own], size),
        ]

    front = int(cut is None or cut[0] @ camera.axes[2] > 0)
    return [
        *_floor(camera, height),
        Line(camera.drape(frontier, _on_floor), INK, 1.5, "dash", 0.6),
        *side(1 - front),
        *([Area(camera.plane(*cut), MUTED, 0.33, INK, 1.2)] if cut else []),
        Line(camera.drape(frontier, lifting.place), INK, 3),
        *side(front),
    ]


def _on_floor(points: Matrix) -> Matrix:
    return np.column_stack([points, np.full(len(points), -HALF_HEIGHT)])


def _floor(camera: Camera, height: str) -> list[Mark]:
    """The original plane with its axes named, and an upright axis at its leftmost corner."""
    corners = _on_floor(EDGE * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
    right, _, out = camera.axes
    near_x, near_y = np.where(out[:2] > 0, 1.15, -1.15) * EDGE
    marks: list[Mark] = [
        Area(shapely.Polygon(camera.project(corners)), MUTED, 0.08, MUTED),
        camera.label((0, near_y, -HALF_HEIGHT), "x", size=18),
        camera.label((near_x, 0, -HALF_HEIGHT), "y", size=18),
    ]
    if height:
        foot = corners[(corners @ right).argmin()]
        top = foot * (1, 1, -1)
        marks.append(Line(camera.project([foot, top]), MUTED, 1.5))
        marks.append(camera.label(top, height, size=18, anchor="start", shift=(-8, 14)))
    return marks


def bits(gain: float) -> str:
    return f"{gain:z.3f}"


def gain_bar(name: str, gain: float, picked: bool, pick: Pick | None, remark: str) -> Bar:
    color = FOCUS if picked else SAMPLE
    return Bar(name, gain, bits(gain), color, track=1, picked=picked, pick=pick, remark=remark)


def ranking_panel(title: str, by_place: Mapping[int, Bar], knob: str | None = None) -> Panel:
    bars = list(by_place.values())
    left = PLACE_ROOM + LETTER_ROOM * max(len(bar.name) for bar in bars)
    marks = bar_marks(bars, 1, size=17, name_room=left, reading_room=READING_ROOM)
    for row, place in enumerate(by_place):
        marks.append(Label(0.015, 1 - (row + 0.5) / len(bars), str(place), MUTED, anchor="start"))
    ticks = dict(zip(np.linspace(left, 1 - READING_ROOM, 3), ("0", "0.5", "1"), strict=True))
    axes = Axis("Information gain, in bits", ticks=ticks), Axis("", ticks={})
    return Panel("ranking", title, UNIT, marks, axes, "free", knob=knob)


def patterns_panel(title: str, counts: Rows, caption: str) -> Panel:
    """A tile for each pattern of bits, filled by the shares of the classes that have it."""
    width = len(counts).bit_length() - 1
    columns = 2 ** min(width, max(2, (width + 1) // 2))
    rows = len(counts) // columns
    row, left = np.divmod(np.arange(len(counts)), columns)
    seen = counts.sum(axis=1) > 0
    bottom, top = -row - 0.96, -row - 0.1 - 0.045 * rows
    middle = bottom + (top - bottom) * counts[:, 0] / np.maximum(counts.sum(axis=1), 1)
    lower, upper, whole = (
        shapely.box(left + 0.08, low, left + 0.92, high)
        for low, high in ((bottom, middle), (middle, top), (bottom, top))
    )
    marks: list[Mark] = [
        Area(lower[counts[:, 0] > 0], CLASS_COLORS[0], 0.85),
        Area(upper[counts[:, 1] > 0], CLASS_COLORS[1], 0.85),
        Area(whole[~seen], MUTED, 0.1),
    ]
    size = 19 if columns <= 4 else 14
    for pattern, (x, y) in enumerate(zip(left + 0.5, top, strict=True)):
        marks.append(Label(x, y, f"{pattern:0{width}b}", size=size, shift=(0, 0.6 * size)))
    return Panel(
        "patterns", title, Box(0, -rows, columns, 0), marks, aspect="free", caption=caption
    )
