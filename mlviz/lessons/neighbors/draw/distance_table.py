"""A distance worked by hand: a query over its examples, feature by feature."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from mlviz.data.box import Box
from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED

MARGIN, HEAD = 0.75, 0.7


@dataclass(frozen=True)
class Cell:
    value: str
    # Its difference from the query, from 0 to 1.
    gap: float = 0
    pick: Pick | None = None


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    class_number: int
    nearest: bool


def distance_table(
    title: str,
    headings: Sequence[str],
    query: Sequence[Cell],
    rows: Sequence[Row],
    form: str,
    aspect: float,
) -> Panel:
    """Each cell is shaded as far as it differs. `form` formats a difference."""
    end = len(headings)
    marks: list[Mark] = [Label(-MARGIN / 2, -0.5, "query", FOCUS, 18, bold=True)]
    for j, heading in enumerate([*headings, "distance"]):
        name, _, kind = heading.partition("\n")
        marks.append(Label(j + 0.5, 0.48 if kind else 0.2, name, size=18, bold=True))
        if kind:
            marks.append(Label(j + 0.5, 0.15, kind, MUTED, 14))
    for j, cell in enumerate(query):
        name = f"Change {headings[j].split()[0]}"
        marks.append(Area(_cell(j, 0), FOCUS, 0.12, FOCUS, 2, cell.pick, name))
        marks.append(Label(j + 0.5, -0.5, cell.value, size=_size(cell), bold=True))
    for i, row in enumerate(rows, 1):
        y = -i - 0.5
        marks.append(Label(-0.72 * MARGIN, y, str(i), size=18))
        marks += class_dots([(-0.32 * MARGIN, y)], [row.class_number], 16)
        for j, cell in enumerate(row.cells):
            marks.append(Area(_cell(j, i), MUTED, 0.06))
            if cell.gap:
                marks.append(Area(_cell(j, i, cell.gap), MUTED, 0.35))
            marks.append(Label(j + 0.5, y + 0.16, cell.value, size=_size(cell)))
            marks.append(
                Label(j + 0.5, y - 0.22, "+" + form.format(cell.gap), size=15, bold=bool(cell.gap))
            )
        total = form.format(sum(cell.gap for cell in row.cells))
        marks.append(Label(end + 0.5, y + 0.12 * row.nearest, total, size=26, bold=row.nearest))
        if row.nearest:
            marks.append(Label(end + 0.5, y - 0.26, "nearest"))
            marks.append(Line(shapely.box(0.03 - MARGIN, y - 0.5, end + 0.97, y + 0.5), INK, 2.5))
    box = Box(-MARGIN, -len(rows) - 1.03, end + 1, HEAD)
    return Panel("distances", title, box, marks, aspect=aspect)


def _cell(column: int, row: int, filled: float = 1) -> shapely.Polygon:
    return shapely.box(column + 0.04, -row - 0.93, column + 0.04 + 0.92 * filled, -row - 0.07)


def _size(cell: Cell) -> float:
    return (
        26 if cell.value.isdigit() and len(cell.value) == 1 else 18 if len(cell.value) < 9 else 15
    )
