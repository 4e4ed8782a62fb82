"""The one chart with two axes: curves, upright bars, and the lines and words that explain them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scales import Scale
from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, GRID, INK, MUTED

Range = tuple[float | None, float | None]


class Plot:
    """Gathers marks, given in the data's own units, in the order in which they are drawn."""

    def __init__(self, x: Scale, y: Scale) -> None:
        self.x, self.y = x, y
        (left, right), (bottom, top) = x.edges, y.edges
        self.box = Box(left, bottom, right, top)
        rules = [[(left, level), (right, level)] for level in y.axis.ticks or ()]
        self.marks: list[Mark] = [Line(rules, GRID, 1)]

    def spots(self, xs: Any, ys: Any) -> Any:
        return np.column_stack(np.broadcast_arrays(self.x.at(xs), self.y.at(ys)))

    def curve(
        self, xs: Any, ys: Any, color: str = INK, dash: str = "solid", width: float = 3
    ) -> None:
        if len(spots := self.spots(xs, ys)) > 1:
            self.marks.append(Line(spots, color, width, dash))

    def dots(
        self, xs: Any, ys: Any, color: str, shape: str = "circle", size: float = 9, **look: Any
    ) -> None:
        self.marks.append(Dots(self.spots(xs, ys), color, shape, size, **look))

    def series(
        self, xs: Any, ys: Any, color: str, shape: str = "circle", dash: str = "solid"
    ) -> None:
        """Measured values, and the curve through them."""
        self.curve(xs, ys, color, dash)
        self.dots(xs, ys, color, shape)

    def band(self, xs: Any, lows: Any, highs: Any, color: str, opacity: float = 0.15) -> None:
        outline = np.vstack([self.spots(xs, lows), self.spots(xs, highs)[::-1]])
        self.marks.append(Area(shapely.Polygon(outline), color, opacity))

    def bars(
        self,
        xs: Any,
        tops: Any,
        color: str,
        opacity: float = 0.85,
        width: float = 0.75,
        lows: Any = None,
    ) -> None:
        """They stand on the scale's low end, or on `lows` if they are stacked."""
        x, top = self.spots(xs, tops).T
        low = self.y.at(self.y.low if lows is None else lows)
        boxes = shapely.box(x - width / 2, low, x + width / 2, top)
        self.marks.append(Area(boxes[top > low], color, opacity))

    def shade(
        self,
        x: Range = (None, None),
        y: Range = (None, None),
        color: str = MUTED,
        opacity: float = 0.12,
    ) -> None:
        """None stands for the chart's edge."""
        ends = zip((x[0], y[0], x[1], y[1]), (self.x, self.y) * 2, self.box, strict=True)
        edges = [edge if value is None else scale.at(value) for value, scale, edge in ends]
        self.marks.append(Area(shapely.box(*edges), color, opacity))

    def label(
        self, x: float, y: float, words: str, color: str = INK, rise: float = 16, **look: Any
    ) -> None:
        """`rise` pixels over a spot and, unless `look` has an anchor, on its roomier side."""
        ((across, up),) = self.spots(x, y)
        anchor = look.get("anchor", "start" if self.box.to_unit((across, up))[0] < 0.5 else "end")
        aside = {"start": 7, "middle": 0, "end": -7}[anchor]
        usual = {"size": 18, "bold": True, "anchor": anchor, "shift": (aside, rise)}
        self.marks.append(Label(across, up, words, color, **usual | look))

    def level(self, y: float, words: str = "", color: str = MUTED, rise: float = 12) -> None:
        """A value to compare with, named at the left."""
        up = self.y.at(y)
        self.marks.append(Line([(self.box.x_min, up), (self.box.x_max, up)], color, 1.8, "dash"))
        if words:
            self.label(self.x.low, y, words, color, rise, size=16, bold=False)

    def upright(self, x: float, color: str = FOCUS, top: float | None = None) -> None:
        across, up = self.x.at(x), self.box.y_max if top is None else self.y.at(top)
        self.marks.append(Line([(across, self.box.y_min), (across, up)], color, 1.8, "dot"))

    def columns(
        self, xs: Any, picks: Sequence[Pick | None], names: Sequence[str], picked: int | None
    ) -> None:
        """A column around each x, to click. Column number `picked` is tinted."""
        at, box = self.x.at(xs), self.box
        edges = [box.x_min, *(at[1:] + at[:-1]) / 2, box.x_max]
        for i, (pick, name) in enumerate(zip(picks, names, strict=True)):
            column = shapely.box(edges[i], box.y_min, edges[i + 1], box.y_max)
            self.marks.append(Area(column, FOCUS, 0.14 * (i == picked), pick=pick, name=name))

    def panel(self, id: str, title: str, aspect: Any = "free", **more: Any) -> Panel:
        return Panel(id, title, self.box, self.marks, (self.x.axis, self.y.axis), aspect, **more)
