"""The Venn diagram of up to three conditions, with every shape in the piece where it belongs."""

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import Any

import numpy as np
import shapely

from mlviz.figures.scene import Label, Line, Mark
from mlviz.figures.theme import MUTED
from mlviz.figures.tiles import disc, rectangles
from mlviz.lessons.concepts.compute.shapes import HAS, SHAPES, joined
from mlviz.lessons.concepts.draw.shapes import region_area, shape_marks

FRAME = shapely.box(0, 0, 8.8, 6.6)
# A large shape's width, by the number of conditions.
WIDTHS = {1: 0.5, 2: 0.48, 3: 0.34}
# By the number of conditions: the radius, and each circle's center and the spot for its name.
LAYOUTS = {
    1: (2.3, [((4.4, 3.1), (4.4, 5.8))]),
    2: (2.3, [((3.2, 3.1), (2.8, 5.8)), ((5.6, 3.1), (6, 5.8))]),
    3: (2, [((3.35, 4.2), (0.95, 6.1)), ((5.45, 4.2), (7.85, 6.1)), ((4.4, 2.35), (7, 0.7))]),
}

Met = tuple[bool, ...]


@cache
def circles(count: int) -> list[shapely.Polygon]:
    radius, places = LAYOUTS[count]
    return [disc(radius, center) for center, _ in places]


def _packed(room: shapely.Geometry, spacing: float) -> Any:
    """The spots of a honeycomb that fall in `room`, shifted so that the most do."""
    column, row = np.indices((22, 19)).reshape(2, -1)
    honeycomb = np.column_stack([column + row % 2 / 2 - 1, row * 0.9 - 1])
    shifted = (spacing * (honeycomb + shift) for shift in product(np.arange(5) / 5, repeat=2))
    return max((spots[shapely.contains_xy(room, *spots.T)] for spots in shifted), key=len)


@cache
def _pieces(count: int) -> dict[Met, tuple[shapely.Geometry, Any]]:
    """For each way of meeting the conditions, its piece and the spots there, best first."""
    names = [rectangles(spot, 2, 0.4) for _, spot in LAYOUTS[count][1]]
    pieces = {}
    for met in product((False, True), repeat=count):
        piece = FRAME
        for circle, within in zip(circles(count), met, strict=True):
            piece = piece & circle if within else piece - circle
        room = (piece if any(met) else piece - shapely.union_all(names)).buffer(
            -0.66 * WIDTHS[count]
        )
        spots = _packed(room, 1.17 * WIDTHS[count])
        # Inside a circle the shapes huddle; outside them all, they keep to the two sides.
        middle = shapely.get_coordinates(room.centroid)[0]
        away = np.hypot(*(spots - middle).T)
        if not any(met):
            away = np.hypot(3.7 - abs(spots[:, 0] - 4.4), (spots[:, 1] - 1.6) / 2)
        pieces[met] = piece, spots[np.argsort(away, kind="stable")]
    return pieces


def venn_spots(conditions: Sequence[str]) -> Any:
    """Where each shape is drawn."""
    met = np.column_stack([HAS[value] for value in conditions])
    spots = np.empty((len(SHAPES), 2))
    for way, (_, free) in _pieces(len(conditions)).items():
        here = (met == way).all(axis=1)
        spots[here] = free[: here.sum()]
    return spots


@cache
def venn_region(count: int, join: str) -> shapely.Geometry:
    pieces = _pieces(count)
    taken = joined(np.array(list(pieces)).T, join)
    shapes = np.array([piece for piece, _ in pieces.values()])[taken]
    # Growing a hair closes the seams that rounding leaves between pieces.
    return shapely.union_all(shapely.buffer(shapes, 1e-6, join_style="mitre"))


def venn_marks(conditions: Sequence[str], join: str) -> list[Mark]:
    count = len(conditions)
    names = [
        Label(*spot, f"{letter}: {value}", size=18, bold=True)
        for letter, value, (_, spot) in zip("ABC", conditions, LAYOUTS[count][1], strict=False)
    ]
    return [
        Line(FRAME, MUTED, 1),
        Line(shapely.geometrycollections(circles(count)), width=1.5),
        region_area(venn_region(count, join)),
        *shape_marks(SHAPES, venn_spots(conditions), WIDTHS[count]),
        *names,
    ]
