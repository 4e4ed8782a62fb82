"""The chance that a bad hypothesis survives, as measured and as bounded."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.patterns import Floats
from mlviz.figures.magnitudes import examples_axis
from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.geometry.box import Box

TOP = 1.16


def survival_panel(
    sizes: Floats,
    measured: Floats,
    bounds: Sequence[tuple[Key, Floats]],
    n: int,
    over: Sequence[Mark] = (),
) -> Panel:
    """Curves have a value for each of `sizes`. A bound above 100% runs off the top."""
    x, now = np.log10(sizes), math.log10(n)
    box = Box(0, -0.03, x[-1], TOP)
    under = np.column_stack([[0, *x, x[-1]], [0, *measured, 0]])
    marks: list[Mark] = [
        Area(shapely.box(0, 1, x[-1], TOP), MUTED, 0.12),
        Area(shapely.Polygon(under), FOCUS, 0.12),
        Line([(now, box.y_min), (now, TOP)], MUTED, 1.5),
        Line(under[1:-1], FOCUS, 4),
        Dots([(now, np.interp(now, x, measured))], FOCUS, size=14),
    ]
    for key, values in bounds:
        marks.append(Line(np.column_stack([x, np.minimum(values, 3)]), key.color, 3, key.glyph))
    if any(values.max() > 1 for _, values in bounds):
        marks.append(Label(0, 1.08, "over 100%: no promise", MUTED, 15, "start", shift=(6, 0)))
    axes = (
        examples_axis(x[-1]),
        Axis("Chance of surviving", ticks={q / 4: f"{25 * q}%" for q in range(5)}),
    )
    return Panel("chance", "", box, [*marks, *over], axes, aspect="free", chooser="stage")


def crossings(delta: float, words: str, enough: int, demanded: int) -> list[Mark]:
    """Where the measured chance, and then the bound, come down to delta."""
    marks: list[Mark] = [
        Line([(0, delta), (20, delta)], INK, 1.2, "dot"),
        Label(0, delta, words, INK, 17, "start", shift=(6, 12)),
    ]
    for size, color in (enough, FOCUS), (demanded, INK):
        x = math.log10(size)
        marks += [
            Dots([(x, delta)], color, size=18, hollow=True),
            Label(x, delta, f"{size:,}", color, 21, "start", True, (4, 22)),
        ]
    return marks
