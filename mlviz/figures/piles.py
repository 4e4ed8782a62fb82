"""Examples of two classes heaped in rows. They are areas, so they shrink with their panel."""

import math
from typing import Any

import numpy as np
import shapely

from mlviz.figures.scene import Area, Mark
from mlviz.figures.theme import CLASS_COLORS

# The first two classes' markers, about one unit wide.
_TURNS = np.linspace(0, 2 * np.pi, 16, endpoint=False)
MARKERS = (
    0.41 * np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]),
    np.array([(-0.46, -0.39), (0.46, -0.39), (0, 0.43)]),
)


def class_markers(spots: Any, classes: Any, size: float, opacity: float = 1) -> list[Mark]:
    spots, classes = np.reshape(spots, (-1, 2)), np.asarray(classes)
    marks: list[Mark] = []
    for c in np.unique(classes).astype(int):
        markers = shapely.polygons(spots[classes == c, None] + size * MARKERS[c])
        marks.append(Area(markers, CLASS_COLORS[c], opacity))
    return marks


def pile(classes: Any, x: float, y: float, columns: int, pitch: float) -> list[Mark]:
    """Centered on (x, y), and sorted by class so that the mix can be read at a glance."""
    rows = math.ceil(len(classes) / columns)
    column, row = np.divmod(np.arange(len(classes)), rows)
    spots = np.column_stack([column - column.max() / 2, (rows - 1) / 2 - row])
    return class_markers(np.array([x, y]) + pitch * spots, np.sort(classes), pitch)
