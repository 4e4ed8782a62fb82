"""The one chart of level bars, each with its own words."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Label, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE

UNIT = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class Bar:
    name: str
    end: float
    # Its value in words, written at the right.
    reading: str = ""
    color: str = SAMPLE
    start: float = 0
    # How far a pale track runs behind it, such as to the most that it could be.
    track: float = 0
    picked: bool = False
    pick: Pick | None = None
    # A few words at the far end of its track.
    remark: str = ""
    opacity: float = 0.85


def bar_marks(
    bars: Sequence[Bar],
    longest: float,
    box: Box = UNIT,
    size: float = 19,
    name_room: float = 0,
    reading_room: float = 0.14,
) -> list[Mark]:
    """Fills `box` from the top down, with `longest` as the length of a full bar.

    Words stand over their bar. A long list has no height for that, and gives them `name_room` at
    the left and `reading_room` at the right, as shares of the width.
    """
    left, right = (name_room, 1 - reading_room) if name_room else (0.02, 0.98)
    low, high, words = (0.2, 0.8, 0.5) if name_room else (0.12, 0.5, 0.73)
    name_at = left - 0.015 if name_room else left
    marks: list[Mark] = []
    for row, bar in enumerate(bars):
        strip = Box(*_part(box, 0, 1 - (row + 1) / len(bars), 1, 1 - row / len(bars)).bounds)
        start, end, track = np.interp(
            [bar.start, bar.end, bar.track], (0, longest or 1), (left, right)
        )
        x_name, x_reading, x_remark = box.x_min + box.size[0] * np.array([name_at, 0.98, right])
        y, middle = strip.y_min + strip.size[1] * np.array([words, (low + high) / 2])
        marks += [
            Area(_part(strip, left, low, track, high), MUTED, 0.2),
            Area(_part(strip, start, low, end, high), bar.color, bar.opacity),
            Label(x_name, y, bar.name, INK, size, "end" if name_room else "start", bar.picked),
            Label(x_reading, y, bar.reading, INK, size, "end", True),
        ]
        if bar.end > longest * (1 + 1e-9):
            # A tip says that it runs off the scale.
            tip = strip.from_unit([(end, low), (end + 0.02, (low + high) / 2), (end, high)])
            marks.append(Area(shapely.Polygon(tip), bar.color, 0.85))
        if bar.remark:
            marks.append(Label(x_remark, middle, bar.remark, INK, size - 2, "end", True, (-6, 0)))
        if bar.pick or (name_room and bar.picked):
            marks.append(Area(strip.polygon, FOCUS, 0.1 * bar.picked, pick=bar.pick, name=bar.name))
    return marks


def _part(box: Box, *edges: float) -> shapely.Polygon:
    return shapely.box(*box.from_unit([edges[:2], edges[2:]]).ravel())


def bar_panel(
    id: str, title: str, bars: Sequence[Bar], longest: float, aspect: Any = "free", **more: Any
) -> Panel:
    return Panel(id, title, UNIT, bar_marks(bars, longest), aspect=aspect, **more)
