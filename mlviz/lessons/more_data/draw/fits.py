"""A fit's frontier, and under it a chart of its mistakes, the data that it used, or its size.

The plane keeps its own coordinates, and the chart hangs below it in the same panel.
"""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box, areas_only
from mlviz.data.patterns import BOUNDS
from mlviz.figures.bars import Bar, bar_marks
from mlviz.figures.planes import class_areas, class_dots
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER
from mlviz.figures.tiles import rulings
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.lessons.more_data.compute.data_supply import NAMES, Fit

PLANE = Box(*BOUNDS)
LEFT, RIGHT, WIDTH = PLANE.x_min, PLANE.x_max, PLANE.x_max - PLANE.x_min
# Each plane with room for its chart, and a hair for its outline.
MISTAKES_BOX = Box(-4.04, -4.4, 4.04, 2.04)
BUDGET_BOX = Box(-4.08, -7.1, 4.08, 2.08)
SIZE_BOX = Box(-4.04, -4.85, 4.04, 2.04)
SQUARES_TOP, SQUARES_HEIGHT = -2.6, 1.2
SUPPLY_COLUMNS, SUPPLY_ROWS = 32, 8


def short(count: int) -> str:
    """3,000 as 3k."""
    if count >= 1e6:
        return f"{count / 1e6:g}M"
    return f"{count / 1e3:g}k" if count >= 1e3 else f"{count}"


def outline(color: str = MUTED, width: float = 1) -> Line:
    return Line(PLANE.polygon.exterior, color, width)


def fit_panel(chooser: str, fit: Fit, box: Box, marks: Sequence[Mark], caption: str) -> Panel:
    """`chooser` is the setting that picks the fit's learner."""
    return Panel(chooser, NAMES[fit.id], box, marks, caption=caption, fitted=fit.n, chooser=chooser)


def _examples_and_frontier(fit: Fit, shapes: Regions) -> list[Mark]:
    plane, size = fit.supply.plane, float(np.clip(70 / fit.n**0.45, 2.4, 9))
    dots = class_dots(plane.points[: fit.n], plane.classes[: fit.n], size)
    return [*dots, Line(borders(shapes), width=1.6 if fit.n <= 1600 else 1), outline()]


def fit_marks(fit: Fit, shapes: Regions) -> list[Mark]:
    return [*class_areas(shapes, 0.18), *_examples_and_frontier(fit, shapes)]


def wrong_side_marks(fit: Fit, shapes: Regions, truth: Regions) -> list[Mark]:
    """Ground where the fit's answer is not the likelier class stands out."""
    learned, true = (each.get(0, shapely.Polygon()) for each in (shapes, truth))
    wrong = areas_only(learned.symmetric_difference(true))
    # Everywhere else the fit agrees with the truth, whose shapes are simpler to draw.
    ground = [*class_areas(truth, 0.18), Area(wrong, PAPER, 1), Area(wrong, FOCUS, 0.6)]
    return [*ground, *_examples_and_frontier(fit, shapes)]


def mistake_bars(before: Fit, now: Fit, unavoidable: int, longest: int) -> list[Mark]:
    def bar(when: str, fit: Fit, color: str) -> Bar:
        name = f"Mistakes {when}: {NAMES[fit.id]}, {fit.n:,} examples"
        return Bar(name, fit.mistakes, f"{fit.mistakes}", color, picked=color == FOCUS)

    least = Bar("The true frontier makes", unavoidable, f"{unavoidable}", INK)
    bars = [bar("before", before, MUTED), bar("now", now, FOCUS), least]
    return bar_marks(bars, longest, MISTAKES_BOX._replace(y_max=PLANE.y_min - 0.1), size=17)


def squares(count: int, columns: int, side: float, top: float) -> shapely.Geometry:
    """The ground that `count` squares cover, laid in rows from the top left."""
    rows, rest = divmod(count, columns)
    low = top - rows * side
    full = shapely.box(LEFT, low, LEFT + columns * side, top)
    begun = shapely.box(LEFT, low - side, LEFT + rest * side, low)
    return shapely.union_all([part for part in (full, begun) if part.area > 0])


def _gaps(columns: int, rows: int, side: float, top: float, width: float) -> Line:
    xs, ys = LEFT + side * np.arange(columns + 1), top - side * np.arange(rows + 1)
    return Line(rulings(Box(LEFT, ys[-1], xs[-1], top), xs, ys), PAPER, width)


def supply_marks(used: int, supply: int, color: str) -> list[Mark]:
    """The whole supply as squares, with those that the fit got through filled."""
    side, top, total = WIDTH / SUPPLY_COLUMNS, -2.95, SUPPLY_COLUMNS * SUPPLY_ROWS
    return [
        Label(LEFT, top + 0.4, f"used {used:,} of {supply:,} examples", INK, 19, "start"),
        Area(squares(total, SUPPLY_COLUMNS, side, top), MUTED, 0.22),
        Area(squares(used * total // supply, SUPPLY_COLUMNS, side, top), color, 1),
        _gaps(SUPPLY_COLUMNS, SUPPLY_ROWS, side, top, 1.2),
    ]


def wins_marks(wins: Mapping[int, bool], budget: int, color: str) -> list[Mark]:
    """A cell for each budget, filled where this learner is the most accurate. A click picks it."""
    step = WIDTH / len(wins)
    marks: list[Mark] = [Label(LEFT, -5.5, "top score at these budgets", INK, 19, "start")]
    for place, (each, won) in enumerate(wins.items()):
        x, now = LEFT + step * place, each == budget
        cell = shapely.box(x + 0.04, -6.5, x + step - 0.04, -5.9)
        look = (color, 0.95) if won else (MUTED, 0.15)
        name = f"{each:,} operations"
        marks.append(Area(cell, *look, FOCUS if now else None, 3, {"budget": each}, name))
        marks.append(Label(x + step / 2, -6.83, short(each), FOCUS if now else MUTED, 15, bold=now))
    return marks


def parameter_marks(count: int, room: int, color: str) -> list[Mark]:
    """One square for each parameter, of a size at which `room` of them fit."""
    rows = max(4, math.ceil((room * SQUARES_HEIGHT / WIDTH) ** 0.5))
    columns = math.ceil(rows * WIDTH / SQUARES_HEIGHT)
    side = WIDTH / columns
    marks: list[Mark] = [
        Label(LEFT, -2.32, f"{count:,} parameters", INK, 21, "start", True),
        Area(squares(count, columns, side, SQUARES_TOP), color, 1),
    ]
    # Finer gaps would hide the squares between them.
    if side > 0.05:
        marks.append(_gaps(columns, rows, side, SQUARES_TOP, min(1.5, 10 * side)))
    return marks


def score_marks(scores: Mapping[int, str], chosen: int) -> list[Mark]:
    """A cell for each number of examples, with the accuracy there. A click picks it."""
    left = LEFT + 1.25
    step = (RIGHT - left) / len(scores)
    marks: list[Mark] = [
        Label(LEFT, -4.17, "examples", MUTED, 15, "start"),
        Label(LEFT, -4.55, "accuracy", INK, 15, "start"),
    ]
    for place, (n, score) in enumerate(scores.items()):
        x, now = left + step * (place + 0.5), n == chosen
        cell = shapely.box(x - step / 2 + 0.02, -4.8, x + step / 2 - 0.02, -3.95)
        marks += [
            Area(cell, MUTED, 0.12, FOCUS if now else None, 2.5, {"more": n}, f"{n:,} examples"),
            Label(x, -4.17, f"{n:,}", INK if now else MUTED, 15),
            Label(x, -4.55, score, INK, 17, bold=now),
        ]
    return marks
