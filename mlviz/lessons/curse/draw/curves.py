"""Charts against the number of dimensions, on a log axis, with the current d marked."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale, numbered, percent_scale
from mlviz.figures.scene import Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE


@dataclass(frozen=True)
class Curve:
    """`values` at `dimensions`, among which is the current `d`; `reading` words its value."""

    dimensions: Any
    values: Any
    d: int
    reading: str


def _plot(curve: Curve, up: Scale) -> Plot:
    # The strip above the scale holds the reading, where no curve can run through it.
    return Plot(log_scale("Dimensions d", 1, curve.dimensions[-1]), up.with_margins(0.04, 0.16))


def _panel(plot: Plot, curve: Curve, title: str, color: str = INK, id: str = "curve") -> Panel:
    d, top = curve.d, plot.y.high
    plot.upright(d, top=top)
    plot.curve(curve.dimensions, curve.values, color)
    plot.dots(d, curve.values[np.searchsorted(curve.dimensions, d)], FOCUS, size=14)
    anchor = "start" if d < 4 else "end" if d > 250 else "middle"
    plot.label(d, top, curve.reading, FOCUS, size=20, anchor=anchor, shift=(0, 19))
    return plot.panel(id, title)


def share_curve(curve: Curve, title: str, of: str, color: str = INK) -> Panel:
    return _panel(_plot(curve, percent_scale(of)), curve, title, color)


def shell_curve(curve: Curve, sd: Any) -> Panel:
    plot = _plot(curve, Scale("Mean distance ± 1 sd", 0, 33, numbered([0, 10, 20, 30])))
    plot.band(curve.dimensions, curve.values - sd, curve.values + sd, SAMPLE, 0.5)
    return _panel(plot, curve, "The shell moves out")


def accuracy_curve(curve: Curve, color: str) -> Panel:
    plot = _plot(curve, percent_scale("On test examples"))
    plot.level(0.5, "a coin flip", rise=-13)
    return _panel(plot, curve, "1-NN's accuracy", color, "accuracy")


def ties_curve(curve: Curve) -> Panel:
    plot = _plot(curve, log_scale("Tied neighbors", 1, curve.values[-1]))
    return _panel(plot, curve, "Two more with every feature")


def coverage_curve(curve: Curve, name: str, others: dict[str, Any]) -> Panel:
    """`others` holds the values of smaller training sets, by name."""
    plot = _plot(curve, percent_scale("Share of the inputs covered"))
    for shares in others.values():
        plot.curve(curve.dimensions, shares, MUTED, width=2)
    first = next(iter(others))
    for text, shares, anchor, color in (
        (first, others[first], "end", MUTED),
        (name, curve.values, "start", INK),
    ):
        last_over_half = curve.dimensions[shares >= 0.5][-1]
        plot.label(last_over_half, 0.62, text, color, 0, size=17, bold=False, anchor=anchor)
    return _panel(plot, curve, "1,000 × the data buys 10 features")
