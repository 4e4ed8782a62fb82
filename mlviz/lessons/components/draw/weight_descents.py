"""A search through weights: what each example is charged, and the way that the search took."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from mlviz.data.patterns import Classes
from mlviz.figures.planes import class_dots
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale, numbered
from mlviz.figures.scene import Line, Panel
from mlviz.figures.theme import CLASS_COLORS, INK, MUTED
from mlviz.learners.columns import Matrix
from mlviz.learners.weights.losses import Loss, squared_error
from mlviz.learners.weights.optimizers import Descent
from mlviz.lessons.components.draw.search_marks import PLAIN, shading, trail
from mlviz.wording import shortened

# A search that overshoots is framed for this many steps, and may then leave the picture.
FRAMED_STEPS = 3


def losses_panel(loss: Loss, outputs: Matrix, classes: Classes, names: Sequence[str]) -> Panel:
    """A curve for each class, with its examples on it. Those past an edge are hollow, at it."""
    reach = 3 if loss.charge is squared_error else 6
    xs = np.linspace(-reach, reach, 20 * reach + 1)
    curves = [loss.charge(xs, np.full(len(xs), sign))[0] for sign in (-1, 1)]
    top = max(4.0, 1.2 * float(curves[1][len(xs) // 3]))
    ticks = numbered(range(0, int(top) + 1, math.ceil(top / 6)))
    across = Scale("Output for an example", -reach, reach, margins=(0.025, 0.025))
    plot = Plot(across, Scale("Its loss", 0, top, ticks, margins=(0.17, 0)))
    plot.marks.append(Line([(0, plot.box.y_min), (0, top)], INK, 1.8))
    for color, curve in zip(CLASS_COLORS, curves, strict=False):
        plot.curve(xs, curve, color, width=2.5)
    spots = plot.spots(outputs, loss.charge(outputs, 2.0 * classes - 1)[0])
    shown = np.clip(spots, (-reach, 0), (reach, 0.98 * top))
    inside = (shown == spots).all(axis=1)
    plot.marks += class_dots(spots[inside], classes[inside], 10)
    plot.marks += class_dots(shown[~inside], classes[~inside], 10, hollow=True)
    first, second = (shortened(name, 11) for name in names)
    for words, anchor in (f"← says {first}", "end"), (f"says {second} →", "start"):
        plot.label(0, -0.1 * top, words, rise=0, anchor=anchor, **PLAIN)
    return plot.panel("evaluation", "")


def landscape_panel(
    descent: Descent,
    step: int,
    others: Sequence[Matrix],
    losses_on: Callable[[Matrix, Matrix], Matrix],
    names: Sequence[str],
) -> Panel:
    """A hyperplane's two weights, over the loss that each pair of them would have."""
    path = descent.path
    runs_off = descent.losses[-1] > descent.losses[0]
    spots = np.vstack([path[: FRAMED_STEPS + 1] if runs_off else path, *others])[:, :2]
    low, high = spots.min(axis=0), spots.max(axis=0)
    middle, reach = (low + high) / 2, max(0.68 * (high - low).max(), 0.5)
    across, up = (np.linspace(center - reach, center + reach, 37) for center in middle)
    x, y = (
        Scale(f"Weight of {shortened(name)}", center - reach, center + reach, margins=(0, 0))
        for name, center in zip(names, middle, strict=True)
    )
    plot = Plot(x, y)
    plot.marks += shading(across, up, -losses_on(across, up))
    for other in others:
        plot.curve(other[:, 0], other[:, 1], MUTED, "dash", 2)
    trail(plot, path[: step + 1, 0], path[: step + 1, 1], 5.5)
    plot.label(path[0, 0], path[0, 1], "start", anchor="middle", **PLAIN)
    return plot.panel("search", "")


def progress_panel(losses: Matrix, step: int) -> Panel:
    """For a model with too many weights to draw."""
    # Step s stands at s + 1, for a log scale has no zero.
    xs, ticks = np.arange(len(losses)) + 1, {s + 1: str(s) for s in (0, 1, 3, 10, 30, 100, 300)}
    top = min(losses.max(), 5 * losses[0]) or 1
    plot = Plot(
        log_scale("Steps", 1, max(len(losses), 3), ticks),
        Scale("Loss", 0, top, margins=(0.04, 0.1)),
    )
    plot.curve(xs, losses, MUTED, width=1.5)
    trail(plot, xs[: step + 1], losses[: step + 1], 5.5)
    return plot.panel("search", "")
