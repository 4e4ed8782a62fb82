"""A polynomial on the plane, its errors beside those of its rivals, and its weights."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_panel, ring_size
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale
from mlviz.figures.scene import Dots, Key, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, TEST, TRAINING
from mlviz.learners.columns import Matrix
from mlviz.lessons.regression.compute.pairs import BOX
from mlviz.lessons.regression.compute.polynomials import heights
from mlviz.wording import RAISED, figure

ALONG = np.linspace(BOX.x_min, BOX.x_max, 401)
ERROR_KEYS = [Key("training error", TRAINING, "circle"), Key("test error", TEST, "square")]


def curve_mark(y: Matrix, color: str, dash: str = "solid", width: float = 3.5) -> Line:
    return Line(shapely.clip_by_rect(shapely.linestrings(ALONG, y), *BOX), color, width, dash)


def curve_panel(
    title: str, plane: Plane, shown: Plane, weights: Matrix, behind: Sequence[Mark]
) -> Panel:
    """`shown` also has the examples that `plane` holds out."""
    size = ring_size(len(shown.points), 3)
    rings = [Dots(plane.test_points, TEST, size=size, hollow=True)] if plane.held_out else []
    marks = [*behind, *rings, curve_mark(heights(weights, ALONG), FOCUS), examples(shown)]
    return plane_panel("fit", title, plane, marks)


def errors_plot(
    across: Scale, xs: Sequence[float], train: Matrix, test: Matrix, now: float
) -> Plot:
    """An error of zero has no place on a log scale, and is left out."""
    above_zero = [error for error in (*train, *test) if error > 0] or [1.0]
    low, high = 10 ** np.floor(np.log10(min(above_zero))), 10 ** np.ceil(np.log10(max(above_zero)))
    scale = log_scale("Error", low, max(high, 10 * low))
    ticks = {
        t: figure(t) if 1e-3 <= t <= 1e3 else words for t, words in (scale.ticks or {}).items()
    }
    plot = Plot(across, log_scale("Error", scale.low, scale.high, ticks))
    plot.upright(now)
    for errors, color, shape in ((train, TRAINING, "circle"), (test, TEST, "square")):
        shown = np.greater(errors, 0)
        plot.series(np.asarray(xs)[shown], np.asarray(errors)[shown], color, shape)
    return plot


def weights_panel(weights: Matrix) -> Panel:
    """All but the constant, which has no penalty."""
    powers, own = np.arange(1, len(weights)), weights[1:]
    names = {int(p): "x" + str(p).translate(RAISED) * int(p > 1) for p in powers}
    reach = max(1.1 * np.abs(own).max(initial=0), 1)
    across = Scale("", 0.5, max(len(own), 1) + 0.5, names, margins=(0, 0))
    plot = Plot(across, Scale("Weight", -reach, reach))
    plot.curve([across.low, across.high], [0, 0], MUTED, width=1)
    plot.bars(powers, np.maximum(own, 0), FOCUS, lows=np.minimum(own, 0))
    plot.dots(powers[own == 0], own[own == 0], INK, "x", 11)
    return plot.panel("weights", "Its weights")
