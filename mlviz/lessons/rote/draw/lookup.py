"""A space of cells, colored by a learner's answers, and accuracy as that space grows."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import Box
from mlviz.figures.planes import class_areas, class_dots, class_legend
from mlviz.figures.plot import Plot
from mlviz.figures.scales import log_scale, percent_scale
from mlviz.figures.scene import Area, Axis, Key, Line, Mark, Panel
from mlviz.figures.theme import INK, MUTED, learner_style
from mlviz.figures.tiles import rulings
from mlviz.lessons.rote.compute.lookup import NO_ANSWER, Grid, Space

CLASSES = ("outside", "inside")
LEGEND = (
    *class_legend([f"example {name}" for name in CLASSES]),
    Key("true frontier", INK),
    Key("no answer", MUTED, "area"),
)


def cells_shape(cells: NDArray[np.bool_]) -> shapely.Geometry:
    """The chosen cells, as one box for each unbroken run in a column. Cell (0, 0) is at (1, 1)."""
    x, y = np.nonzero(np.diff(cells, axis=1, prepend=False, append=False))
    return shapely.multipolygons(
        shapely.box(x[::2] + 0.5, y[::2] + 0.5, x[::2] + 1.5, y[1::2] + 0.5)
    )


def space_panel(id: str, title: str, caption: str, space: Space, answers: Grid) -> Panel:
    size = len(answers)
    box, between = Box(0.5, 0.5, size + 0.5, size + 0.5), np.arange(1, size) + 0.5
    marks: list[Mark] = [
        Area(cells_shape(answers == NO_ANSWER), MUTED, 0.16),
        *class_areas({label: cells_shape(answers == label) for label in (0, 1)}, 0.45),
        Line(rulings(box, between, between), MUTED, 0.6, opacity=min(0.6, 12 / size)),
        Line(shapely.union_all(shapely.get_parts(cells_shape(space.truth == 1)))),
        *class_dots(np.argwhere(space.seen) + 1, space.truth[space.seen], max(6, 12 - size / 4)),
    ]
    ticks: dict[float, str] = {value: str(value) for value in (1, size // 2, size)}
    axes = Axis("First feature", ticks=ticks), Axis("Second feature", ticks=ticks)
    return Panel(id, title, box, marks, axes, caption=caption)


def growth_panel(cells: Sequence[int], accuracy: Mapping[str, Sequence[float]], now: int) -> Panel:
    """`accuracy` has a value for each number of `cells`, under "table" and "1-nn"."""
    across = log_scale("Cells in the space", 10, max(cells))
    plot = Plot(across, percent_scale("Cells answered right").with_margins(0.04, 0.1))
    plot.upright(now)
    for id, name, rise in [("table", "Table", 18), ("1-nn", "1-NN", -20)]:
        color, dash = learner_style(id)
        plot.series(cells, accuracy[id], color, dash=dash)
        plot.label(cells[-1], accuracy[id][-1], name, color, rise)
    return plot.panel("growth", "As the space grows", 0.8)
