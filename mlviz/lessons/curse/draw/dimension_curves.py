"""Charts against the number of dimensions, on a log axis, with the current d marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from mlviz.figures.scene import Area, Axis, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, GRID, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box

D_AXIS = Axis("Dimensions d (log scale)", ticks={0: "1", 1: "10", 2: "100", 3: "1,000"})
LEFT, RIGHT = -0.1, 3.1
SHARES = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}


@dataclass(frozen=True)
class Curve:
    """`values` at `dimensions`, among which is the current `d`; `reading` words its value."""

    dimensions: Any
    values: Any
    d: int
    reading: str

    @property
    def points(self) -> Any:
        return np.column_stack([np.log10(self.dimensions), self.values])


def _panel(
    id: str, title: str, axis: Axis, top: float, curve: Curve, color: str, under: Sequence[Mark]
) -> Panel:
    # The strip above `top` holds the reading, where no curve can run through it.
    box = Box(LEFT, -0.04 * top, RIGHT, 1.14 * top)
    x, y = curve.points[np.searchsorted(curve.dimensions, curve.d)]
    anchor: Any = "start" if x < 0.6 else "end" if x > 2.4 else "middle"
    marks = [
        Line([[(LEFT, tick), (RIGHT, tick)] for tick in axis.ticks or ()], GRID, 1),
        *under,
        Line([(x, box.y_min), (x, 1.03 * top)], FOCUS, 1.5, "dot"),
        Line(curve.points, color, 3),
        Dots([x, y], FOCUS, size=14),
        Label(x, 1.08 * top, curve.reading, FOCUS, 20, anchor, bold=True),
    ]
    return Panel(id, title, box, marks, (D_AXIS, axis), "free")


def share_curve(
    id: str, title: str, of: str, curve: Curve, color: str = INK, under: Sequence[Mark] = ()
) -> Panel:
    return _panel(id, title, Axis(of, ticks=SHARES), 1, curve, color, under)


def shell_curve(curve: Curve, sd: Any) -> Panel:
    x, mean = curve.points.T
    band = shapely.Polygon(np.column_stack([[*x, *x[::-1]], [*(mean + sd), *(mean - sd)[::-1]]]))
    axis = Axis("Mean distance ± 1 sd", ticks={tick: str(tick) for tick in (0, 10, 20, 30)})
    return _panel("curve", "The shell moves out", axis, 33, curve, INK, [Area(band, SAMPLE, 0.5)])


def accuracy_curve(curve: Curve, color: str) -> Panel:
    guessing: list[Mark] = [
        Line([(LEFT, 0.5), (RIGHT, 0.5)], MUTED, 2, "dash"),
        Label(0, 0.5, "a coin flip", MUTED, 17, "start", shift=(0, -13)),
    ]
    return share_curve("accuracy", "1-NN's accuracy", "On test examples", curve, color, guessing)


def ties_curve(curve: Curve) -> Panel:
    """The curve's values are log10 of the counts."""
    axis = Axis("Tied neighbors (log scale)", ticks=D_AXIS.ticks)
    return _panel("curve", "Two more with every feature", axis, 3.4, curve, INK, [])


def coverage_curve(curve: Curve, name: str, others: dict[str, Any]) -> Panel:
    """`others` holds the values of smaller training sets, by name."""
    x = curve.points[:, 0]
    under: list[Mark] = [Line(np.column_stack([x, shares]), MUTED) for shares in others.values()]
    first = next(iter(others))
    for text, shares, side, color in (
        (first, others[first], -1, MUTED),
        (name, curve.values, 1, INK),
    ):
        halfway = x[np.argmax(shares < 0.5)]
        anchor: Any = "end" if side < 0 else "start"
        under.append(Label(halfway, 0.62, text, color, 17, anchor, shift=(side * 11 - 5, 0)))
    title = "1,000 × the data buys 10 features"
    return share_curve("curve", title, "Share of the inputs covered", curve, under=under)
