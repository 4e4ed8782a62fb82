"""A fit's frontier, and under it a ledger: its mistakes, the data that it used, or its size.

The plane keeps its own coordinates, and the ledger hangs below it in the same panel.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.patterns import BOUNDS
from mlviz.experiments.data_supply import Fit
from mlviz.figures.planes import class_areas, class_dots
from mlviz.figures.scene import Area, Label, Line, Mark
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER, TRAINING
from mlviz.geometry.box import Box, areas_only
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders

PLANE = Box(*BOUNDS)
LEFT, RIGHT, WIDTH = PLANE.x_min, PLANE.x_max, PLANE.x_max - PLANE.x_min
# Each plane with room for its ledger, and a hair for its outline.
MISTAKES_BOX = Box(-4.04, -4.1, 4.04, 2.04)
BUDGET_BOX = Box(-4.08, -7.1, 4.08, 2.08)
WALL_BOX = Box(-4.04, -4.3, 4.04, 2.04)
WALL_TOP, WALL_HEIGHT = -2.7, 1.55
PILE_COLUMNS, PILE_ROWS = 32, 8


def short(count: float) -> str:
    """3,000 as 3k."""
    return (
        f"{count / 1e6:g}M" if count >= 1e6 else f"{count / 1e3:g}k" if count >= 1e3 else f"{count}"
    )


def outline(color: str = MUTED, width: float = 1) -> Line:
    return Line(PLANE.polygon.exterior, color, width)


def fit_marks(fit: Fit, under: Sequence[Mark] = ()) -> list[Mark]:
    size = float(np.clip(70 / fit.n**0.45, 2.4, 9))
    return [
        *class_areas(fit.regions, 0.18),
        *under,
        *class_dots(fit.plane.points[: fit.n], fit.plane.classes[: fit.n], size),
        Line(borders(fit.regions), width=1.6),
        outline(),
    ]


def wrong_ground(fit: Fit, truth: Regions) -> Area:
    """Where the fit's answer is not the likelier class."""
    learned, true = (shapes.get(0, shapely.Polygon()) for shapes in (fit.regions, truth))
    return Area(areas_only(learned.symmetric_difference(true)), FOCUS, 0.55)


def mistake_bars(rows: Sequence[tuple[str, int]], unavoidable: int, longest: int) -> list[Mark]:
    """The first bar is where you started, and the second is where the change took you."""
    unit, marks = (WIDTH - 0.8) / max(longest, 1), list[Mark]()
    for (name, count), y, now in zip(rows, (-2.8, -3.75), (False, True), strict=True):
        end, color = LEFT + count * unit, INK if now else MUTED
        bar = shapely.box(LEFT, y - 0.2, end, y + 0.2)
        marks += [
            Label(LEFT, y + 0.42, name, color, 16, "start", now),
            Area(bar, FOCUS if now else MUTED, 0.8 if now else 0.4),
            Label(end, y, f"{count}", color, 21 if now else 17, "start", now, (7, 0)),
        ]
        x = LEFT + unavoidable * unit
        marks.append(Line([(x, y - 0.26), (x, y + 0.26)], INK, 3))
    return marks


def squares(count: int, columns: int, side: float, top: float) -> shapely.Geometry:
    """The ground that `count` squares cover, laid in rows from the top left."""
    rows, rest = divmod(count, columns)
    low = top - rows * side
    full = shapely.box(LEFT, low, LEFT + columns * side, top)
    begun = shapely.box(LEFT, low - side, LEFT + rest * side, low)
    return shapely.union_all([part for part in (full, begun) if part.area > 0])


def _joints(columns: int, rows: int, side: float, top: float, width: float) -> Line:
    upright = [[(x, top), (x, top - rows * side)] for x in LEFT + side * np.arange(columns + 1)]
    level = [[(LEFT, y), (LEFT + columns * side, y)] for y in top - side * np.arange(rows + 1)]
    return Line(np.array(upright + level), PAPER, width)


def pile_marks(used: int, supply: int) -> list[Mark]:
    """The whole supply as squares, with those that the fit got through filled."""
    side, top, total = WIDTH / PILE_COLUMNS, -2.95, PILE_COLUMNS * PILE_ROWS
    return [
        Label(LEFT, top + 0.4, f"used {used:,} of {supply:,} examples", INK, 19, "start"),
        Area(squares(total, PILE_COLUMNS, side, top), MUTED, 0.22),
        Area(squares(used * total // supply, PILE_COLUMNS, side, top), TRAINING, 1),
        _joints(PILE_COLUMNS, PILE_ROWS, side, top, 1.2),
    ]


def wins_marks(wins: Mapping[int, bool], budget: int, color: str) -> list[Mark]:
    """A cell for each budget, filled where this learner is the most accurate. A click picks it."""
    step = WIDTH / len(wins)
    marks: list[Mark] = [Label(LEFT, -5.5, "wins at these budgets", INK, 19, "start")]
    for place, (each, won) in enumerate(wins.items()):
        x, now = LEFT + step * place, each == budget
        cell = shapely.box(x + 0.04, -6.5, x + step - 0.04, -5.9)
        look = (color, 0.95) if won else (MUTED, 0.15)
        name = f"{each:,} operations"
        marks.append(Area(cell, *look, FOCUS if now else None, 3, {"budget": each}, name))
        marks.append(Label(x + step / 2, -6.83, short(each), FOCUS if now else MUTED, 16, bold=now))
    return marks


def wall_marks(count: int, room: int, words: str, color: str) -> list[Mark]:
    """One square for each parameter, of a size at which `room` of them fit."""
    rows = max(4, math.ceil((room * WALL_HEIGHT / WIDTH) ** 0.5))
    side = WALL_HEIGHT / rows
    columns = int(WIDTH / side)
    if rows * columns < room:
        columns += 1
        side = WIDTH / columns
    marks: list[Mark] = [
        Label(LEFT, -2.36, f"{count:,} parameters", INK, 21, "start", True),
        Label(RIGHT, -2.36, words, INK, 15, "end"),
        Area(squares(count, columns, side, WALL_TOP), color, 1),
    ]
    # Finer joints would hide the squares between them.
    if side > 0.05:
        marks.append(_joints(columns, rows, side, WALL_TOP, min(1.5, 10 * side)))
    return marks
