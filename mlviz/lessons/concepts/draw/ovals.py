"""Ovals drawn as themselves, each at its own width and height."""

from typing import Any

import numpy as np
import shapely

from mlviz.figures.scene import Area, Dots, Key, Mark
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED
from mlviz.lessons.concepts.compute.ovals import TallOrFlat
from mlviz.lessons.concepts.draw.shapes import region_area

SHRINK = 0.027
LEGEND = [
    Key("belongs", CLASS_COLORS[1], "circle"),
    Key("does not", MUTED, "ring"),
    Key("your concept", FOCUS, "area"),
    Key("on the wrong side", INK, "x"),
]


def _outlines(ovals: Any) -> shapely.Geometry:
    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    circle = np.column_stack([np.cos(turn), np.sin(turn)])
    return shapely.multipolygons(shapely.polygons(ovals[:, None] * (1 + SHRINK * circle)))


def oval_marks(ovals: Any, labels: Any, guess: TallOrFlat) -> list[Mark]:
    wrong = ovals[guess.covers(ovals) != labels]
    return [
        region_area(guess.region),
        Area(_outlines(ovals[labels]), CLASS_COLORS[1], 0.75, CLASS_COLORS[1], 1.5),
        Area(_outlines(ovals[~labels]), MUTED, 0, MUTED, 1.5),
        Dots(np.add(wrong, (0, 0.5)), INK, "x", 10),
    ]
