"""Shapes drawn as themselves, and the grid that holds them all."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, PAPER
from mlviz.figures.tiles import squares
from mlviz.lessons.concepts.compute.shapes import FEATURES, SHAPES, Mask, Shape

# Color is a feature here, so a class is shown by a sign or by a region instead.
COLORS = dict(zip(FEATURES["color"], CLASS_COLORS, strict=False))
REGION_OPACITY = 0.17
# Columns are color, then size; rows are outline, then fill.
CELLS = np.array(
    [
        (
            2 * FEATURES["color"].index(color) + FEATURES["size"].index(size) + 0.5,
            5.5 - 2 * FEATURES["outline"].index(outline) - FEATURES["fill"].index(fill),
        )
        for size, fill, color, outline in SHAPES
    ]
)


def sign(positive: Any) -> str:
    return "+" if positive else "−"


@cache
def _figure(size: str, fill: str, outline: str) -> shapely.Polygon:
    """Centered, and at most one unit wide."""
    whole = {
        "circle": shapely.Point(0, 0).buffer(0.47, quad_segs=8),
        "square": shapely.box(-0.42, -0.42, 0.42, 0.42),
        "triangle": shapely.Polygon([(-0.5, -0.42), (0.5, -0.42), (0, 0.46)]),
    }[outline]
    whole = shapely.transform(whole, lambda xy: xy * (1 if size == "large" else 0.56))
    return whole if fill == "solid" else whole - whole.buffer(-0.09)


def shape_marks(shapes: Iterable[Shape], spots: Any, width: float) -> list[Mark]:
    """`width` is that of a large shape."""
    by_color = defaultdict(list)
    for (size, fill, color, outline), spot in zip(shapes, spots, strict=True):
        by_color[color].append((_figure(size, fill, outline), spot))
    marks: list[Mark] = []
    for color, placed in by_color.items():
        figures, centers = zip(*placed, strict=True)
        shifts = np.repeat(centers, shapely.get_num_coordinates(figures), axis=0)
        whole = shapely.multipolygons(figures)
        moved = shapely.set_coordinates(whole, shapely.get_coordinates(whole) * width + shifts)
        marks.append(Area(moved, COLORS[color], 1))
    return marks


def region_area(region: shapely.Geometry) -> Area:
    return Area(region, FOCUS, REGION_OPACITY, FOCUS, 2.5)


def chip(box: Sequence[float], words: str, chosen: bool, pick: Pick | None) -> list[Mark]:
    """A word to click."""
    left, bottom, right, top = box
    plate = shapely.box(left + 0.04, bottom + 0.04, right - 0.04, top - 0.04)
    name = f"{words}, chosen" if chosen else words
    x, y = (left + right) / 2, (bottom + top) / 2
    return [
        Area(plate, INK if chosen else MUTED, 1 if chosen else 0.12, MUTED, 1, pick, name),
        Label(x, y, words, PAPER if chosen else INK, 16, bold=chosen),
    ]


def _headings() -> Iterable[tuple[str, tuple[float, ...]]]:
    for i, color in enumerate(FEATURES["color"]):
        yield color, (2 * i, 6.7, 2 * i + 2, 7.3)
        for j, size in enumerate(FEATURES["size"]):
            yield size, (2 * i + j, 6.1, 2 * i + j + 1, 6.7)
    for i, outline in enumerate(FEATURES["outline"]):
        yield outline, (-2.7, 4 - 2 * i, -1.3, 6 - 2 * i)
        for j, fill in enumerate(FEATURES["fill"]):
            yield fill, (-1.3, 5 - 2 * i - j, -0.1, 6 - 2 * i - j)


def space_panel(inside: Mask, chosen: Sequence[str], picks: Mapping[str, Pick]) -> Panel:
    """Every shape at its own point, with the concept's region. `picks` is by feature value."""
    marks: list[Mark] = [
        Line(shapely.multipolygons(squares(CELLS)), MUTED, 1, opacity=0.3),
        region_area(shapely.union_all(squares(CELLS[inside]))),
        *shape_marks(SHAPES, CELLS, 0.72),
    ]
    for value, box in _headings():
        marks += chip(box, value, value in chosen, picks.get(value))
    caption = f"{inside.sum()} of {len(SHAPES)} belong"
    return Panel("space", "Feature space", Box(-2.75, -0.05, 6.05, 7.35), marks, caption=caption)
