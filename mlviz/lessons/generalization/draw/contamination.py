"""What a contaminated test set shows, beside a sealed one."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.patterns import Classes, Floats
from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import CLASS_COLORS, FOCUS, GRID, INK, MUTED, PAPER, TEST
from mlviz.geometry.box import Box

# An accuracy this far from one half gets the full color.
FULL_COLOR = 0.25
MAP_LEGEND = [Key("above 50%", TEST, "area"), Key("50% or less", MUTED, "area")]
MAP_ASPECT, TABLE_ASPECT = 1.2, 0.8


def sealed_panel(box: Box, aspect: float, examples: int, axes: tuple[Axis, Axis] | None) -> Panel:
    """An envelope, which a click opens."""
    high = 0.2 * aspect
    flap = box.from_unit([(0.2, 0.58 + high), (0.5, 0.55), (0.8, 0.58 + high)])
    envelope = shapely.box(*box.from_unit([(0.2, 0.58 - high), (0.8, 0.58 + high)]).ravel())
    middle, under = box.from_unit((0.5, 0.58 - high))
    marks: list[Mark] = [
        Area(envelope, MUTED, 0.18, MUTED, 2),
        Line(flap, MUTED, 2),
        Dots(flap[1], FOCUS, size=34),
        Label(middle, under, "Click to open", INK, 24, bold=True, shift=(0, -30)),
        Label(middle, under, f"{examples:,} examples, never seen", INK, 17, shift=(0, -58)),
        Area(box.polygon, MUTED, 0.05, pick={"opened": True}, name="Break the seal"),
    ]
    return Panel("sealed", "Sealed set", box, marks, axes, aspect)


def map_frame(ks: Sequence[int], weightings: int) -> tuple[Box, tuple[Axis, Axis]]:
    across = {w + 0.5: str(w + 1) for w in range(weightings) if w % 5 == 4 or w == 0}
    axes = (
        Axis(f"Knob 1: {weightings} ways to weight the features", ticks=across),
        Axis(
            "Knob 2: k, the neighbors that vote", ticks={r + 0.5: str(k) for r, k in enumerate(ks)}
        ),
    )
    return Box(0, 0, weightings, len(ks)), axes


def map_marks(
    box: Box, accuracy: Floats, tried: np.ndarray, best: int | None, picks: Sequence[Pick] = ()
) -> list[Mark]:
    """A cell for each setting of two knobs, column by column. Those tried show their accuracy.

    `picks` has one entry for each of the others.
    """
    x, y = np.divmod(np.arange(len(accuracy)), int(box.y_max))
    cells = shapely.box(x + 0.05, y + 0.035, x + 0.95, y + 0.965)
    untried = np.column_stack([x, y])[~tried] + 0.5
    marks: list[Mark] = [Dots(untried, MUTED, size=7, opacity=0.55, picks=picks)]
    scores = accuracy.round(2)
    for score in np.unique(scores[tried]).tolist():
        strength = 0.07 + 0.93 * min(abs(score - 0.5) / FULL_COLOR, 1)
        color, opacity = (TEST, strength) if score > 0.5 else (MUTED, 0.7 * strength)
        alike = shapely.multipolygons(cells[tried & (scores == score)])
        marks.append(Area(alike, color, round(opacity, 2), GRID, name=f"{score:.0%}"))
    if best is not None:
        marks += _callout(box, cells[best], f"{accuracy[best]:.0%}")
    return marks


def _callout(box: Box, cell: shapely.Polygon, score: str) -> list[Mark]:
    """Rings a cell, and writes its score on the side that has more room."""
    x, y = cell.centroid.coords[0]
    x += 2.75 if x < box.x_max / 2 else -2.75
    y = float(np.clip(y, 0.65, box.y_max - 0.65))
    return [
        Area(shapely.box(x - 2.1, y - 0.6, x + 2.1, y + 0.6), PAPER, 0.92, FOCUS, 1.5),
        Area(cell, FOCUS, 0, FOCUS, 4),
        Label(x, y, score, FOCUS, 34, bold=True),
    ]


def table_box(rows: int) -> Box:
    return Box(-0.1, -rows - 5.6, 1.1, 0.1)


def table_marks(
    hints: Classes, classes: Classes, wrong: np.ndarray, score: str, color: str, remark: str
) -> list[Mark]:
    """A row for each example, class by class, and in it the class that each feature hints at."""
    order = np.argsort(classes, kind="stable")
    hints, classes, wrong = hints[order], classes[order], wrong[order]
    count, features = hints.shape
    middles = -(np.arange(count) + 0.5 + 0.6 * classes)
    left, middle = np.meshgrid(np.arange(features) / features, middles)
    gap = 0.05 / features
    cells = shapely.box(left + gap, middle - 0.45, left + 1 / features - gap, middle + 0.45)
    return [
        *(
            Area(shapely.multipolygons(cells[hints == c]), CLASS_COLORS[c], 0.8)
            for c in set(hints.flat)
        ),
        *class_dots(np.column_stack([np.full(count, -0.05), middles]), classes, 11),
        Dots(np.column_stack([np.full(count, 1.05), middles])[wrong], FOCUS, "x", 12),
        Label(0.5, -count - 2.3, score, color, 36, bold=True),
        Label(0.5, -count - 4.5, remark, INK, 19),
    ]
