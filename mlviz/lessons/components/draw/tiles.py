"""A column of Table 1: entries to click, some of them lit and threaded to the column before."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Label, Line, Mark, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER

WIDTH, INDENT = 10.0, 0.55
# The room on a column's left for threads.
GUTTER = 1.5
Look = Literal["lit", "related", "plain", "out"]
# The color and opacity of the tile, and the color of its words.
LOOKS = {
    "lit": (FOCUS, 1.0, PAPER),
    "related": (FOCUS, 0.2, INK),
    "plain": (MUTED, 0.15, INK),
    "out": (MUTED, 0.0, MUTED),
}


@dataclass(frozen=True)
class Tile:
    text: str
    look: Look
    pick: Pick
    depth: int = 0


def column_box(rows: int, gutter: float = 0) -> Box:
    return Box(-gutter, -rows, WIDTH + 0.05, 0)


def column_marks(tiles: Sequence[Tile]) -> list[Mark]:
    marks: list[Mark] = []
    for row, tile in enumerate(tiles):
        color, opacity, ink = LOOKS[tile.look]
        left = tile.depth * INDENT
        shape = shapely.box(left, -row - 0.93, WIDTH, -row - 0.07)
        marks += [
            Area(shape, color, opacity, pick=tile.pick, name=tile.text),
            Label(left + 0.25, -row - 0.5, tile.text, ink, 17.5, "start", tile.look == "lit"),
        ]
    return marks


def thread(from_row: int, to_row: int, depth: int, width: float) -> Line:
    """A curve across the gutter, from a row of the column before to a tile of this one."""
    along = np.linspace(0, 1, 17)
    rows = from_row + (to_row - from_row) * (1 - np.cos(np.pi * along)) / 2
    curve = np.column_stack([GUTTER * (along - 1), -rows - 0.5])
    return Line(np.vstack([curve, (depth * INDENT, -to_row - 0.5)]), FOCUS, width)
