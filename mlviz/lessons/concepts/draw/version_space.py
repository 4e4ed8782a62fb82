"""The guessing game: the shapes labeled so far, and the hypotheses that they have left."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import in_rows, squares
from mlviz.lessons.concepts.compute.shapes import SHAPES, Mask, in_words
from mlviz.lessons.concepts.compute.version_space import HYPOTHESES
from mlviz.lessons.concepts.draw.shapes import region_area, shape_marks

TILES_ACROSS = 24
LISTED = 8


def _tray(shapes: Sequence[int], bottom: float, columns: int) -> list[Mark]:
    side = 6 / columns
    spots = (0.1, bottom + 3.1) + side * in_rows(len(shapes), columns)
    return shape_marks([SHAPES[i] for i in shapes], spots, 0.8 * side)


def examples_panel(seen: Sequence[int], labels: Mask, new: int | None, verdict: str) -> Panel:
    """`verdict` stands under the new shape."""
    inside, outside = [i for i in seen if labels[i]], [i for i in seen if not labels[i]]
    # A tray is half as tall as it is wide. Both share a scale, for size is a feature.
    columns = 2 * max(2, math.ceil(math.sqrt(max(len(inside), len(outside)) / 2)))
    marks: list[Mark] = [
        region_area(shapely.box(0, 4, 6.2, 7.2)),
        Label(0, 7.55, "These belong", size=18, anchor="start", bold=True),
        Line(shapely.box(0, 0, 6.2, 3.2), MUTED, 1.5),
        Label(0, 3.55, "These do not", size=18, anchor="start", bold=True),
        *_tray(inside, 4, columns),
        *_tray(outside, 0, columns),
    ]
    if new is not None:
        marks += [
            Label(7.8, 5.1, "New shape", size=18, bold=True),
            Line(shapely.box(6.7, 2.5, 8.9, 4.7), INK, 1.5, "dash"),
            *shape_marks([SHAPES[new]], [(7.8, 3.6)], 0.8 * 6 / columns),
            Label(7.8, 2.1, verdict, FOCUS, 18, bold=True),
        ]
    return Panel("examples", "", Box(-0.05, -0.05, 9.1, 7.9), marks)


def hypotheses_panel(before: Mask, after: Mask) -> Panel:
    """A tile for each hypothesis. Those in `before` alone fall to the new shape's label."""
    tiles = squares(in_rows(len(HYPOTHESES), TILES_ACROSS, top=21), 0.84)
    marks: list[Mark] = [
        Area(tiles[~before], MUTED, 0.18),
        Area(tiles[before & ~after], MUTED, 0, INK, 1.5),
        Area(tiles[after], SAMPLE, 1),
    ]
    # Those that still fit are listed first.
    listed = sorted(np.flatnonzero(before), key=lambda i: not after[i])
    for place, i in enumerate(listed[:LISTED]):
        y, words = 13.7 - 1.6 * place, in_words(HYPOTHESES[i], "and")
        square = squares([0.5, y], 0.84)
        marks.append(Area(square, SAMPLE, 1) if after[i] else Area(square, MUTED, 0, INK, 1.5))
        marks.append(Label(1.4, y, words, INK if after[i] else MUTED, 18, "start"))
    if len(listed) > LISTED:
        marks.append(Label(1.4, 0.9, f"and {len(listed) - LISTED} more", MUTED, 18, "start"))
    if not listed:
        marks.append(Label(12, 9, "No conjunction fits these examples.", size=19))
    title = f"Hypotheses that still fit: {after.sum()} of {len(HYPOTHESES)}"
    return Panel("hypotheses", title, Box(0, 0, TILES_ACROSS, 21.3), marks)
