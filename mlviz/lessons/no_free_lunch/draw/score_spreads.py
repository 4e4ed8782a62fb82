"""For each learner, how many functions give it each score, and where its average falls."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import INK, MUTED, learner_style
from mlviz.geometry.box import Box

BOX = Box(0, 0, 440, 420)
LEFT, RIGHT, BOTTOM = 150, 412, 44
WIDEST_BAR = 44
# With more bars than this, there is no room to number them.
MOST_NUMBERED = 8


@dataclass(frozen=True)
class Spread:
    learner: str
    name: str
    # The functions on which it gets 0 right, 1 right, and so on.
    counts: Sequence[int]
    average: str


def spreads_panel(title: str, spreads: Sequence[Spread]) -> Panel:
    xs = np.linspace(LEFT, RIGHT, len(spreads[0].counts))
    half = min(WIDEST_BAR, 0.85 * (xs[1] - xs[0])) / 2
    pitch, middle = (BOX.y_max - BOTTOM) / len(spreads), (LEFT + RIGHT) / 2
    scale = (pitch - 30) / max(max(spread.counts) for spread in spreads)
    marks: list[Mark] = [
        *(
            Label(x, BOTTOM - 14, f"{50 * i}%", INK, 15)
            for i, x in enumerate((LEFT, middle, RIGHT))
        ),
        Label(middle, 10, "accuracy (bars count functions)", INK, 15),
    ]
    for place, spread in enumerate(spreads):
        color, counts = learner_style(spread.learner)[0], np.array(spread.counts)
        floor = BOX.y_max - pitch * (place + 1) + 10
        bars = shapely.box(xs - half, floor, xs + half, floor + counts * scale)[counts > 0]
        marks += [
            # A coin's average. It stops short of the counts.
            Line([(middle, floor - 9), (middle, floor)], MUTED, 1.5),
            Area(shapely.multipolygons(bars), color, 0.75),
            Line([(LEFT - half, floor), (RIGHT + half, floor)], MUTED, 1),
            Dots([(np.average(xs, weights=counts), floor)], INK, "diamond", 14),
            Label(4, floor + 41, spread.name, color, 17, "start", True),
            Label(4, floor + 15, spread.average, INK, 27, "start", True),
        ]
        if len(xs) <= MOST_NUMBERED:
            marks += [
                Label(x, floor + count * scale + 10, f"{count:,}", INK, 13)
                for x, count in zip(xs, counts, strict=True)
                if count
            ]
    return Panel("scores", title, BOX, marks)
