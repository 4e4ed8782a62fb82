"""Boolean functions as small tiles, a square for each example, on shelves that can be picked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.truth_tables import Bits
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.shapes import squares
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED
from mlviz.geometry.box import Box

BOX = Box(0, 0, 620, 420)
LEFT, RIGHT = 114, 550
# Where two bits put a square, so that squares that touch differ in just one feature.
PLACES = np.array([0, 1, 3, 2])
# Between tiles and around a shelf, in squares.
GAP, PADDING = 0.6, 0.6


@dataclass(frozen=True)
class Shelf:
    name: str
    # Those to draw, of `count` in all.
    functions: Bits
    count: int
    kept: bool
    pick: Pick


def wall_panel(title: str, shelves: Sequence[Shelf], columns: int) -> Panel:
    examples = np.arange(shelves[0].functions.shape[1])
    cells = np.column_stack([PLACES[examples % 4] + 0.5, -PLACES[examples // 4] - 0.5])
    tall = len(examples) // 4 + GAP
    heights = np.array([math.ceil(len(s.functions) / columns) * tall + PADDING for s in shelves])
    across = (RIGHT - LEFT) / columns
    side = min(across / (4 + GAP), (BOX.y_max - 4) / heights.sum())
    # Room to spare is shared equally, which leaves the thin shelves room for their names.
    bands = heights * side + (BOX.y_max - 4 - heights.sum() * side) / len(shelves)
    edges = BOX.y_max - np.cumsum([0, *bands])

    marks: list[Mark] = []
    for shelf, top, bottom in zip(shelves, edges, edges[1:], strict=False):
        middle, color = (top + bottom) / 2, INK if shelf.kept else MUTED
        row, column = np.divmod(np.arange(len(shelf.functions)), columns)
        first = middle + ((row[-1] + 1) * tall - GAP) * side / 2
        corners = np.column_stack([LEFT + column * across, first - row * tall * side])
        spots = corners[:, None] + cells * side
        plate = shapely.box(1, bottom + 1, BOX.x_max - 1, top - 1)
        marks += [
            Area(plate, MUTED, 0.09, pick=shelf.pick, name=f"Keep up to {shelf.name}"),
            *(
                Area(
                    shapely.multipolygons(squares(spots[shelf.functions == c], side)),
                    CLASS_COLORS[c],
                    1 if shelf.kept else 0.2,
                )
                for c in (0, 1)
            ),
            Label(LEFT - 8, middle, shelf.name, color, 16, "end"),
            Label(BOX.x_max - 5, middle, f"{shelf.count:,}", color, 16, "end"),
        ]
    cut = edges[sum(shelf.kept for shelf in shelves)]
    marks.append(Line([(0, cut), (BOX.x_max, cut)], FOCUS, 4))
    return Panel("functions", title, BOX, marks, caption="functions")
