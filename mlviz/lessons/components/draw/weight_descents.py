"""A search through weights: what each example is charged, and the way that the search took."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from mlviz.data.patterns import Classes
from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Axis, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED
from mlviz.geometry.box import Box
from mlviz.learners.columns import Matrix
from mlviz.learners.weights.losses import Loss, squared_error
from mlviz.learners.weights.optimizers import Descent
from mlviz.lessons.components.draw.score_shading import shading

# A search that overshoots is framed for this many steps, and may then leave the picture.
FRAMED_STEPS = 3


def charges_panel(loss: Loss, outputs: Matrix, classes: Classes, names: Sequence[str]) -> Panel:
    """A curve for each class, with its examples on it. Those past an edge are hollow, at it."""
    reach = 3 if loss.charge is squared_error else 6
    xs = np.linspace(-reach, reach, 20 * reach + 1)
    curves = [loss.charge(xs, np.full(len(xs), sign))[0] for sign in (-1, 1)]
    top = max(4.0, 1.2 * float(curves[1][len(xs) // 3]))
    box = Box(-1.05 * reach, -0.17 * top, 1.05 * reach, top)
    spots = np.column_stack([outputs, loss.charge(outputs, 2.0 * classes - 1)[0]])
    shown = np.clip(spots, (-reach, 0), (reach, 0.98 * top))
    inside = (shown == spots).all(axis=1)
    marks: list[Mark] = [
        Line([(0, box.y_min), (0, top)], INK, 1.8),
        *(Line(np.column_stack([xs, y]), CLASS_COLORS[c], 2.5) for c, y in enumerate(curves)),
        *class_dots(spots[inside], classes[inside], 10),
        *class_dots(shown[~inside], classes[~inside], 10, hollow=True),
        Label(0, -0.1 * top, f"← says {names[0][:10]}", anchor="end", size=17, shift=(-8, 0)),
        Label(0, -0.1 * top, f"says {names[1][:10]} →", anchor="start", size=17, shift=(8, 0)),
    ]
    ticks = {float(y): str(y) for y in range(0, int(top) + 1, math.ceil(top / 6))}
    axes = Axis("Output for an example"), Axis("Its loss", ticks=ticks)
    return Panel("evaluation", "", box, marks, axes, "free")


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
    box = Box(*(middle - reach), *(middle + reach))
    across, up = (np.linspace(center - reach, center + reach, 37) for center in middle)
    marks: list[Mark] = [
        *shading(across, up, -losses_on(across, up)),
        *(Line(other[:, :2], MUTED, 2, "dash") for other in others if len(other) > 1),
        *_trail(path[:, :2], step),
        Label(path[0, 0], path[0, 1], "start", size=17, shift=(0, 15)),
    ]
    x, y = (Axis(f"Weight of {name[:24]}") for name in names)
    return Panel("search", "", box, marks, (x, y), "free")


def progress_panel(losses: Matrix, step: int) -> Panel:
    """For a model with too many weights to draw. Steps are on a logarithmic axis."""
    spots = np.column_stack([np.log1p(np.arange(len(losses))), losses])
    right, top = max(spots[-1, 0], 1), 1.1 * min(losses.max(), 5 * losses[0]) or 1
    box = Box(-0.04 * right, -0.04 * top, 1.05 * right, top)
    marks = [*([Line(spots, MUTED, 1.5)] if len(spots) > 1 else []), *_trail(spots, step)]
    ticks = {math.log1p(count): str(count) for count in (0, 1, 3, 10, 30, 100, 300)}
    return Panel("search", "", box, marks, (Axis("Steps", ticks=ticks), Axis("Loss")), "free")


def _trail(spots: Matrix, step: int) -> list[Mark]:
    so_far = spots[: step + 1]
    return [
        *([Line(so_far, FOCUS, 2.5)] if step else []),
        Dots(so_far, FOCUS, size=5.5),
        Dots(spots[step], FOCUS, size=15),
    ]
