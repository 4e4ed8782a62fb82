"""Features ranked by information gain, and the classes within each value of a group of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.patterns import Floats
from mlviz.experiments.tables import Rows
from mlviz.figures.scene import Area, Axis, Label, Mark, Panel, Pick
from mlviz.figures.theme import CLASS_COLORS, FOCUS, MUTED, SAMPLE
from mlviz.geometry.box import Box

# Left of the bars, in the bars' own units.
PLACE_ROOM, LETTER_ROOM = 0.2, 0.045
GAIN_AXIS = Axis("Information gain, in bits", ticks={0: "0", 0.5: "0.5", 1: "1"})


@dataclass(frozen=True)
class Entry:
    place: int
    name: str
    gain: float
    picked: bool
    pick: Pick | None
    remark: str = ""


def ranking_panel(title: str, entries: Sequence[Entry], knob: str | None = None) -> Panel:
    """A bar for each entry, from the top down. A click anywhere on its row picks it."""
    longest = max(len(entry.name) for entry in entries)
    box = Box(-PLACE_ROOM - LETTER_ROOM * longest, -len(entries), 1.22, 0)
    marks: list[Mark] = []
    for row, entry in enumerate(entries):
        y, color = -row - 0.5, FOCUS if entry.picked else SAMPLE
        strip = shapely.box(box.x_min, y - 0.5, box.x_max, y + 0.5)
        marks += [
            Area(shapely.box(0, y - 0.3, 1, y + 0.3), MUTED, 0.1),
            Area(shapely.box(0, y - 0.3, entry.gain, y + 0.3), color, 0.9),
            Area(strip, FOCUS, 0.14 * entry.picked, pick=entry.pick, name=entry.name),
            Label(box.x_min, y, str(entry.place), MUTED, anchor="start", shift=(6, 0)),
            Label(0, y, entry.name, size=17, anchor="end", bold=entry.picked, shift=(-8, 0)),
            Label(box.x_max, y, f"{entry.gain:.3f}", size=16, anchor="end", shift=(-5, 0)),
        ]
        if entry.remark:
            marks.append(Label(1, y, entry.remark, anchor="end", bold=True, shift=(-6, 0)))
    axes = (GAIN_AXIS, Axis("", ticks={}))
    return Panel("ranking", title, box, marks, axes, aspect="free", knob=knob)


def patterns_panel(title: str, counts: Rows, caption: str) -> Panel:
    """A tile for each pattern of bits, filled by the shares of the classes that have it."""
    bits = len(counts).bit_length() - 1
    columns = 2 ** min(bits, max(2, (bits + 1) // 2))
    rows = len(counts) // columns
    row, left = np.divmod(np.arange(len(counts)), columns)
    seen = counts.sum(axis=1) > 0
    bottom, top = -row - 0.96, -row - 0.1 - 0.045 * rows
    middle = bottom + (top - bottom) * counts[:, 0] / np.maximum(counts.sum(axis=1), 1)

    def tiles(low: Floats, high: Floats, shown: NDArray[np.bool_]) -> shapely.Geometry:
        return shapely.MultiPolygon(list(shapely.box(left + 0.08, low, left + 0.92, high)[shown]))

    marks: list[Mark] = [
        Area(tiles(bottom, middle, counts[:, 0] > 0), CLASS_COLORS[0], 0.85),
        Area(tiles(middle, top, counts[:, 1] > 0), CLASS_COLORS[1], 0.85),
        Area(tiles(bottom, top, ~seen), MUTED, 0.1),
    ]
    size = 19 if columns <= 4 else 14
    for pattern, (x, y) in enumerate(zip(left + 0.5, top, strict=True)):
        marks.append(Label(x, y, f"{pattern:0{bits}b}", size=size, shift=(0, 0.6 * size)))
    return Panel(
        "patterns", title, Box(0, -rows, columns, 0), marks, aspect="free", caption=caption
    )
