"""Rectangles, discs and cards, and the grids that they are laid in."""

import math
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Floats


def rectangles(centers: Any, width: Any, height: Any) -> Any:
    """A polygon around one (x, y), or an array of them around an array of centers."""
    x, y = np.moveaxis(np.asarray(centers), -1, 0)
    return shapely.box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def squares(centers: Any, side: Any = 1) -> Any:
    return rectangles(centers, side, side)


def disc(radius: float, center: Any = (0, 0)) -> shapely.Polygon:
    return shapely.Point(center).buffer(radius, quad_segs=24)


def card(x: float, y: float, width: float, height: float, radius: float = 6) -> shapely.Polygon:
    """A box with round corners, centered on (x, y)."""
    core = rectangles((x, y), max(width - 2 * radius, 0.02), max(height - 2 * radius, 0.02))
    return core.buffer(radius, quad_segs=4)


def in_rows(count: int, columns: int, left: float = 0, top: float = 0) -> Floats:
    """The centers of unit cells, in reading order from a top left corner."""
    row, column = np.divmod(np.arange(count), columns)
    return np.column_stack([left + column + 0.5, top - row - 0.5])


def filling(box: Box, count: int, pixels: Any) -> tuple[Floats, float]:
    """Spots that fill a box drawn so many `pixels` wide and high, and the pixels between two."""
    width, height = pixels
    columns = max(min(count, math.ceil(math.sqrt(count * width / height))), 1)
    rows = max(math.ceil(count / columns), 1)
    spots = box.from_unit(in_rows(count, columns) / (columns, rows) + (0, 1))
    return spots, min(width / columns, height / rows)


def rulings(box: Box, xs: Any, ys: Any) -> Floats:
    """Lines right across the box: upright ones at `xs`, and level ones at `ys`."""
    upright = [[(x, box.y_min), (x, box.y_max)] for x in xs]
    return np.array(upright + [[(box.x_min, y), (box.x_max, y)] for y in ys])
