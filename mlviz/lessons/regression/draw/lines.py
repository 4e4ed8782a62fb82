"""Lines on the plane with their squared errors, and the surface of all lines' errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_panel
from mlviz.figures.scene import Area, Axis, Dots, Handle, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, SAMPLE
from mlviz.learners.columns import Matrix
from mlviz.lessons.regression.compute.lines import least_squares, level_rings, misses
from mlviz.lessons.regression.compute.pairs import BOX
from mlviz.wording import shortened

MOST_SQUARES = 40
# Each ring's error is further above the lowest by a factor of two.
RISES = np.logspace(-5, 4, 10, base=2)


def line_mark(line: Matrix, color: str, dash: str = "solid", width: float = 3.5) -> Line:
    # Cut to the box first, since the canvas bends what reaches very far out.
    ends = np.array([BOX.x_min, BOX.x_max])
    whole = shapely.linestrings(ends, line[0] * ends + line[1])
    return Line(shapely.clip_by_rect(whole, *BOX), color, width, dash)


def square_marks(line: Matrix, points: Matrix, color: str) -> list[Mark]:
    """One side of each square is the example's miss. It lies away from the line if it can."""
    (x, y), miss = points[-MOST_SQUARES:].T, misses(line, points[-MOST_SQUARES:])
    far = x - miss * (np.sign(line[0]) or 1)
    far = np.where(np.abs(far) > BOX.x_max, 2 * x - far, far)
    boxes = shapely.clip_by_rect(shapely.box(x, y - miss, far, y), *BOX)
    sides = np.stack([np.column_stack([x, y]), np.column_stack([x, y - miss])], axis=1)
    opacity = min(0.16, 2.4 / len(x))
    return [*(Area(box, color, opacity, color, 0.8) for box in boxes), Line(sides, color, 2)]


def squares_note(plane: Plane) -> str:
    if len(plane.points) <= MOST_SQUARES:
        return ""
    return f"Only {MOST_SQUARES} of the squares are drawn, but all count."


def fit_panel(title: str, plane: Plane, marks: Sequence[Mark], **more: Any) -> Panel:
    return plane_panel("fit", title, plane, [*marks, examples(plane)], **more)


def surface_panel(plane: Plane, box: Box, path: Matrix) -> Panel:
    """Each spot is a line. Its rings join lines of equal error."""
    rings, (x, y) = level_rings(plane.points, RISES), plane.features
    bowls = shapely.clip_by_rect(shapely.polygons(rings), *box)
    way = shapely.clip_by_rect(shapely.linestrings(np.vstack([path[0], path])), *box)
    marks: list[Mark] = [
        *(Area(bowl, SAMPLE, 0.07) for bowl in bowls),
        Line(shapely.clip_by_rect(shapely.multilinestrings(rings), *box), SAMPLE, 1),
        Dots([least_squares(plane.points)], INK, "star", 18),
        Line(way, FOCUS, 2),
        Dots(path[1:-1], FOCUS, size=6),
        Dots(path[-1:], FOCUS, size=16, hollow=True),
        Handle(path[0, 0], path[0, 1], ("slope", "height")),
    ]
    middle = "Height at x = 0" if (x.name, x.low) == ("x", 0) else f"{shortened(y.name)}, midway"
    axes = Axis("Slope", 0, y.span / x.span), Axis(middle, y.low, y.span)
    return Panel(
        "surface", "The error of every line", box, marks, axes, caption="lowest at the star"
    )
