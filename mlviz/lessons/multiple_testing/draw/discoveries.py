"""What became of many hypotheses: laid out as a field, and ranked by p-value."""

import math
from collections.abc import Mapping

import numpy as np
import shapely

from mlviz.data.patterns import Floats
from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box
from mlviz.lessons.multiple_testing.compute.discoveries import Verdicts

LEGEND = [
    Key("real, found", SAMPLE, "circle"),
    Key("real, missed", INK, "ring"),
    Key("false discovery", FOCUS, "x"),
    Key("rightly dismissed", MUTED, "circle"),
]
# A field is drawn about this many pixels wide.
FIELD_PIXELS = 330
# The ranking's lowest p-value, as a power of ten. It is under the strictest cutoff allowed.
FLOOR = -8


def _verdict_dots(spots: Floats, verdicts: Verdicts, real: float, irrelevant: float) -> list[Mark]:
    """`real` and `irrelevant` are the sizes of the two kinds."""
    return [
        Dots(spots[verdicts.dismissed], MUTED, size=0.55 * irrelevant, opacity=0.45),
        Dots(spots[verdicts.false], FOCUS, "x", float(np.clip(1.3 * irrelevant, 7, 20))),
        Dots(spots[verdicts.missed], INK, size=0.9 * real, hollow=True),
        Dots(spots[verdicts.found], SAMPLE, size=real),
    ]


def _block(count: int, top: float, height: float) -> tuple[Floats, float]:
    """Spots that fill a band of unit width row by row, and the pixels between two of them."""
    across = max(min(count, math.ceil(math.sqrt(count / height))), 1)
    down = max(math.ceil(count / across), 1)
    row, column = np.divmod(np.arange(count), across)
    spots = np.column_stack([(column + 0.5) / across, top - height * (row + 0.5) / down])
    return spots, min(FIELD_PIXELS * min(1 / across, height / down), 18)


def field_panel(id: str, title: str, verdicts: Verdicts) -> Panel:
    """The real hypotheses, which come first, above the others. Each kind counts its errors."""
    real, irrelevant = int(verdicts.real.sum()), int((~verdicts.real).sum())
    upper, upper_pitch = _block(real, -0.15, 0.18)
    lower, lower_pitch = _block(irrelevant, -0.51, 0.66)
    marks: list[Mark] = [
        Area(shapely.box(-0.025, -0.35, 1.025, -0.01), MUTED, 0.06, MUTED),
        Area(shapely.box(-0.025, -1.19, 1.025, -0.37), MUTED, 0.06, MUTED),
        Label(0.01, -0.085, f"{real:,} real", INK, 17, "start"),
        Label(0.99, -0.08, f"{verdicts.missed.sum():,} missed", INK, 30, "end", True),
        Label(0.01, -0.445, f"{irrelevant:,} irrelevant", INK, 17, "start"),
        Label(0.99, -0.44, f"{verdicts.false.sum():,} false", FOCUS, 30, "end", True),
        *_verdict_dots(np.vstack([upper, lower]), verdicts, 0.8 * upper_pitch, lower_pitch),
    ]
    return Panel(id, title, Box(-0.03, -1.2, 1.03, 0), marks)


def ranking_panel(
    p_values: Floats, verdicts: Verdicts, cutoffs: Mapping[str, Floats], chosen: str
) -> Panel:
    """P-values against their ranks, both in logarithms, with each named rule's cutoffs."""
    ranks = np.log10(np.arange(1, len(p_values) + 1))
    spots = np.empty((len(p_values), 2))
    spots[p_values.argsort()] = np.column_stack(
        [ranks, np.log10(np.sort(p_values).clip(10.0**FLOOR))]
    )
    end = ranks[-1]
    box = Box(-0.02 * end, FLOOR - 0.3, 1.02 * end, 0.3)
    marks: list[Mark] = []
    for name, cutoff in cutoffs.items():
        # Every rule is a straight line on these axes.
        first, last = np.log10(cutoff[[0, -1]])
        line, picked = [(0, first), (end, last)], name == chosen
        if picked:
            marks.append(
                Area(shapely.Polygon([*line, (end, box.y_min), (0, box.y_min)]), SAMPLE, 0.12)
            )
        marks.append(Line(line, INK, 3) if picked else Line(line, MUTED, 1.5, "dash"))
        # The names keep clear of the dots, which run from the bottom left to the top right.
        color = INK if picked else MUTED
        if cutoff[0] == max(other[0] for other in cutoffs.values()):
            marks.append(Label(0, first, name, color, 19, "start", picked, (0, 14)))
        else:
            height = first + 0.7 * (last - first)
            marks.append(Label(end, height, name, color, 19, "end", picked, (0, -14)))
    marks += _verdict_dots(spots, verdicts, 11, 9)
    across = {float(power): f"{10**power:,}" for power in range(int(end) + 1)}
    up = {0.0: "1", -2.0: "0.01", -4.0: "10⁻⁴", -6.0: "10⁻⁶", float(FLOOR): "≤ 10⁻⁸"}
    axes = Axis("Rank: the smallest p-value comes first", ticks=across), Axis("p-value", ticks=up)
    return Panel("ranking", chosen, box, marks, axes, "free", knob="alpha", chooser="correction")
