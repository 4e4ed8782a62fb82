"""Which hypotheses survive their examples, and the chance that a bad one does."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.patterns import Floats
from mlviz.figures.magnitudes import examples_axis
from mlviz.figures.scene import Area, Axis, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box
from mlviz.lessons.guarantees.compute.rectangles import CELLS, Mask, Whole
from mlviz.wording import exact_percent, power_of_ten

TOP = 1.16
# Where a log axis of counts begins, so that a count of 1 still has a bar.
FLOOR = -0.3


@dataclass(frozen=True)
class Ceiling:
    """A curve that the true chance cannot exceed, labeled where it comes down to `height`."""

    label: str
    dash: str
    height: float


def _bars(wrong_cells: Whole) -> shapely.Geometry:
    at, counts = np.unique(wrong_cells, return_counts=True)
    return shapely.MultiPolygon(list(shapely.box(at - 0.45, FLOOR, at + 0.45, np.log10(counts))))


def census_panel(wrong_cells: Whole, bad: Mask, standing: Mask, epsilon: float) -> Panel:
    """The whole hypothesis space by true error, with the survivors in color."""
    top = math.log10(np.bincount(wrong_cells).max()) + 0.35
    box, edge = Box(-1, FLOOR, wrong_cells.max() + 1, top), math.floor(epsilon * CELLS) + 0.5
    marks: list[Mark] = [
        Area(_bars(wrong_cells), MUTED, 0.3),
        Area(_bars(wrong_cells[standing & bad]), FOCUS, 1),
        Area(_bars(wrong_cells[standing & ~bad]), SAMPLE, 1),
        Line([(edge, FLOOR), (edge, top)], INK, 2, "dot"),
        Label(edge, top, f"bad: over {exact_percent(epsilon)} →", INK, 19, "start", True, (7, -16)),
    ]
    axes = (
        Axis(
            "True error",
            ticks={at: exact_percent(at / CELLS) for at in range(0, int(box.x_max), 20)},
        ),
        Axis("Hypotheses (log scale)", ticks={e: power_of_ten(e) for e in range(int(top) + 1)}),
    )
    return Panel("argument", "", box, marks, axes, aspect="free", chooser="stage")


def survival_panel(
    title: str,
    sizes: Floats,
    measured: Floats,
    ceilings: Sequence[tuple[Ceiling, Floats]],
    n: int,
    over: Sequence[Mark] = (),
) -> Panel:
    """Curves have a value for each of `sizes`. A ceiling above 100% runs off the top."""
    x, now = np.log10(sizes), math.log10(n)
    box = Box(0, -0.03, x[-1], TOP)
    under = np.column_stack([[0, *x, x[-1]], [0, *measured, 0]])
    marks: list[Mark] = [
        Area(shapely.box(0, 1, x[-1], TOP), MUTED, 0.12),
        Area(shapely.Polygon(under), FOCUS, 0.12),
        Line([(now, box.y_min), (now, TOP)], MUTED, 1.5),
        Line(under[1:-1], FOCUS, 4),
        Dots([(now, np.interp(now, x, measured))], FOCUS, size=14),
        Label(0, 0.35 * measured[0], "measured", FOCUS, 19, "start", True, (6, 0)),
    ]
    for ceiling, values in ceilings:
        at = x[np.argmax(values <= ceiling.height)]
        marks += [
            Line(np.column_stack([x, np.minimum(values, 3)]), INK, 3, ceiling.dash),
            Label(at, ceiling.height, ceiling.label, INK, 19, "start", True, (8, 4)),
        ]
    if any(values.max() > 1 for _, values in ceilings):
        marks.append(Label(0, 1.08, "over 100%: no promise", MUTED, 15, "start", shift=(6, 0)))
    axes = (examples_axis(x[-1]), Axis(title, ticks={q / 4: f"{25 * q}%" for q in range(5)}))
    return Panel("argument", "", box, [*marks, *over], axes, aspect="free", chooser="stage")


def crossings(delta: float, most: float, enough: int, demanded: int) -> list[Mark]:
    """Where the measured chance, and then the bound, come down to delta."""
    marks: list[Mark] = [
        Line([(0, delta), (math.log10(most), delta)], INK, 1.2, "dot"),
        Label(0, delta, f"δ = {exact_percent(delta)}", INK, 17, "start", shift=(6, 12)),
    ]
    for size, color in (enough, FOCUS), (demanded, INK):
        x = math.log10(size)
        marks += [
            Dots([(x, delta)], color, size=18, hollow=True),
            Label(x, delta, f"{size:,}", color, 21, "start", True, (4, 22)),
        ]
    return marks
