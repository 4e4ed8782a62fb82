"""The examples that a bound demands, beside those that a real learner needed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.figures.magnitudes import examples_axis
from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box
from mlviz.lessons.guarantees.compute.measured_needs import Trials
from mlviz.wording import exact_percent, magnitude, roughly

LEGEND = [Key("the bound demands", INK, "area"), Key("a real learner needs", SAMPLE, "area")]
# The bars' axis stays put, so that they can be seen to grow. Longer ones run off it.
LONGEST = 10


@dataclass(frozen=True)
class Row:
    id: str
    name: str
    log10_demand: float
    trials: Trials | None
    # What the learner would need, where it is too large to run but has a formula.
    log10_worked_out: float | None


def _bar(length: float, y: float, color: str, words: str) -> list[Mark]:
    end = min(max(length, 0.04), LONGEST)
    tip = 0.35 if length > LONGEST else 0
    corners = [(0, y - 0.1), (end - tip, y - 0.1), (end, y), (end - tip, y + 0.1), (0, y + 0.1)]
    label = Label(end, y, words, color, 19, "start", True, (7, 0))
    if end > 0.6 * LONGEST:
        label = Label(end - tip, y, words, color, 19, "end", True, (-7, 0))
    return [Area(shapely.Polygon(corners), color, 0.3, color, 1.5), label]


def bars_panel(rows: Sequence[Row], picked: str) -> Panel:
    marks: list[Mark] = []
    for place, row in enumerate(rows):
        top = len(rows) - place
        band, tint = shapely.box(0, top - 1, LONGEST, top), 0.09 * (row.id == picked)
        marks += [
            Area(band, FOCUS, tint, pick={"space": row.id}, name=row.name),
            Label(0, top - 0.18, row.name, INK, 19, "start", shift=(6, 0)),
            *_bar(row.log10_demand, top - 0.47, INK, magnitude(row.log10_demand)),
        ]
        if (length := row.log10_worked_out) is not None:
            marks += _bar(length, top - 0.74, SAMPLE, roughly(length))
        elif row.trials is None:
            marks.append(Label(0, top - 0.74, "too large to run", MUTED, 17, "start", shift=(6, 0)))
        else:
            tried = row.trials.most_tried
            words = f"{tried:,}" if row.trials.needed else f"over {tried:,}"
            marks += _bar(math.log10(tried), top - 0.74, SAMPLE, words)
    axes = (examples_axis(LONGEST), Axis("", ticks={}))
    return Panel(
        "bars", "Three hypothesis spaces", Box(0, 0, LONGEST, len(rows)), marks, axes, "free"
    )


def errors_panel(row: Row, title: str, epsilon: float) -> Panel:
    """The runs behind one bar, and the error that the bound can promise at each size."""
    highest = min(max(row.log10_demand + 0.6, 3), 70)
    x = np.linspace(0, highest, 600)
    # The bound solved for the error: epsilon, scaled by demand over n.
    promised = 10 ** np.minimum(math.log10(epsilon) + row.log10_demand - x, 0.3)
    marks: list[Mark] = [
        Line([(0, epsilon), (highest, epsilon)], INK, 1.2, "dot"),
        Label(0, epsilon, f"ε = {exact_percent(epsilon)}", INK, 17, "start", shift=(6, 12)),
        Line(np.column_stack([x, promised]), INK, 3),
        Dots([(row.log10_demand, epsilon)], INK, size=13),
    ]
    if row.log10_worked_out is not None:
        # A table is wrong on half of the unseen share, which falls exponentially with n.
        reached = 10 ** np.minimum(x - row.log10_worked_out, 3)
        marks += [
            Line(np.column_stack([x, (2 * epsilon) ** reached / 2]), SAMPLE, 3, "dash"),
            Dots([(row.log10_worked_out, epsilon)], SAMPLE, size=13),
        ]
    for errors in row.trials.errors if row.trials else []:
        points = np.column_stack([np.arange(len(errors)) * math.log10(2), errors])
        if len(points) > 1:
            marks.append(Line(points, SAMPLE, 2.5))
        marks.append(Dots(points[-1], SAMPLE, size=13, hollow=errors[-1] > epsilon))
    axes = (
        examples_axis(highest),
        Axis("True error", ticks={tenth / 10: f"{10 * tenth}%" for tenth in range(0, 11, 2)}),
    )
    return Panel("errors", title, Box(0, -0.03, highest, 0.8), marks, axes, "free")
