"""What a contaminated test set shows, beside a sealed one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Classes, Floats
from mlviz.figures.planes import class_dots, class_tiles
from mlviz.figures.plot import Plot
from mlviz.figures.scales import named_scale
from mlviz.figures.scene import Area, Button, Dots, Key, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, GRID, INK, MUTED, PAPER, TEST
from mlviz.figures.tiles import rectangles
from mlviz.frame.view import new_sample
from mlviz.lessons.generalization.compute.contamination import (
    CHANCE,
    KS,
    SEALED_EXAMPLES,
    SELECTING_EXAMPLES,
    WEIGHTINGS,
    ScoredSet,
)
from mlviz.lessons.generalization.settings import Settings
from mlviz.lessons.generalization.words import score
from mlviz.wording import counted

# An accuracy this far from one half gets the full color.
FULL_COLOR = 0.25
KNOBS_LEGEND = [Key("above 50%", TEST, "area"), Key("50% or less", MUTED, "area")]
WEIGHTING_KNOB = replace(
    named_scale(f"Knob 1: {WEIGHTINGS} ways to weight the features", range(WEIGHTINGS)),
    ticks={w - 1: str(w) for w in (1, *range(5, WEIGHTINGS + 1, 5))},
)


def seal_button(settings: Settings) -> Button:
    """Once open, a sealed set is spent."""
    if settings.opened:
        return new_sample(settings)
    return Button("Open the sealed set", {"opened": True})


def envelope_panel(beside: Panel) -> Panel:
    """The sealed set, which a click opens, in the same frame as the panel beside it."""
    box, high = beside.box, 0.2 * float(beside.aspect)
    flap = box.from_unit([(0.2, 0.58 + high), (0.5, 0.55), (0.8, 0.58 + high)])
    envelope = shapely.box(*box.from_unit([(0.2, 0.58 - high), (0.8, 0.58 + high)]).ravel())
    middle, under = box.from_unit((0.5, 0.58 - high))
    marks: list[Mark] = [
        Area(envelope, MUTED, 0.18, MUTED, 2),
        Line(flap, MUTED, 2),
        Dots(flap[1], FOCUS, size=34),
        Label(middle, under, "Click to open", INK, 24, bold=True, shift=(0, -30)),
        Label(middle, under, f"{SEALED_EXAMPLES:,} examples, kept aside", INK, 17, shift=(0, -58)),
        Area(box.polygon, MUTED, 0.05, pick={"opened": True}, name="Break the seal"),
    ]
    return replace(beside, id="sealed", title="Sealed set", marks=marks, caption="")


def knobs_panel(
    id: str,
    examples: int,
    accuracy: Floats,
    tried: np.ndarray,
    best: int | None,
    picks: Sequence[Pick] = (),
) -> Panel:
    """A cell for each setting of two knobs, column by column. Those tried show their accuracy.

    `picks` has one entry for each of the others.
    """
    plot = Plot(WEIGHTING_KNOB, named_scale("Knob 2: k, the neighbors that vote", KS))
    # Grid lines would cut each cell in two.
    plot.marks.clear()
    x, y = np.divmod(np.arange(len(accuracy)), len(KS))
    cells = rectangles(np.column_stack([x, y]), 0.9, 0.93)
    plot.dots(x[~tried], y[~tried], MUTED, size=7, opacity=0.55, picks=picks)
    scores = np.array([score(each) for each in accuracy.tolist()])
    for name in np.unique(scores[tried]).tolist():
        alike = tried & (scores == name)
        gain = float(accuracy[alike].mean()) - CHANCE
        strength = 0.07 + 0.93 * min(abs(gain) / FULL_COLOR, 1)
        color, opacity = (TEST, strength) if gain > 0 else (MUTED, 0.7 * strength)
        plot.marks.append(Area(cells[alike], color, round(opacity, 2), GRID, name=name))
    if best is not None:
        plot.marks += _callout(plot.box, cells[best], score(accuracy[best]))
    caption = counted(examples, "example")
    return plot.panel(id, f"{id.capitalize()} set", 1.2, caption=caption)


def _callout(box: Box, cell: shapely.Polygon, words: str) -> list[Mark]:
    """Rings a cell, and writes its score on the side that has more room."""
    x, y = cell.centroid.coords[0]
    width = 4.2 if len(words) < 5 else 5.4
    x += (width / 2 + 0.65) * (1 if x < box.x_max / 2 else -1)
    y = float(np.clip(y, box.y_min + 0.65, box.y_max - 0.65))
    return [
        Area(rectangles((x, y), width, 1.2), PAPER, 0.92, FOCUS, 1.5),
        Area(cell, FOCUS, 0, FOCUS, 4),
        Label(x, y, words, FOCUS, 34, bold=True),
    ]


def table_panel(
    id: str, title: str, scored: ScoredSet, heads_class: Classes, color: str, remark: str
) -> Panel:
    """A row for each example, class by class, and in it the class that each feature hints at."""
    rows = np.argsort(scored.classes[:SELECTING_EXAMPLES], kind="stable")
    hints = np.where(scored.flips[rows], heads_class, 1 - heads_class)
    classes, wrong = scored.classes[rows], scored.wrong[rows]
    count, features = hints.shape
    middles = -(np.arange(count) + 0.5 + 0.6 * classes)
    centers = np.dstack(np.meshgrid((np.arange(features) + 0.5) / features, middles))
    marks: list[Mark] = [
        *class_tiles(rectangles(centers, 0.9 / features, 0.9), hints, 0.8),
        *class_dots(np.column_stack([np.full(count, -0.05), middles]), classes, 11),
        Dots(np.column_stack([np.full(count, 1.05), middles])[wrong], FOCUS, "x", 12),
        Label(0.5, -count - 2.3, f"{score(scored.accuracy)} right", color, 36, bold=True),
        Label(0.5, -count - 4.5, remark, INK, 19),
    ]
    return Panel(id, title, Box(-0.1, -count - 5.6, 1.1, 0.1), marks, aspect=0.8)
