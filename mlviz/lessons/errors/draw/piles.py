"""Two piles of scores, with a dot for every example at its own score."""

from dataclasses import replace

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Axis, Dots, Handle, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, GRID, INK
from mlviz.learners.columns import Matrix
from mlviz.lessons.errors.compute.measures import Piles
from mlviz.lessons.errors.draw.sides import Side, Sides

STACKS = 40
# Of a pile's room: the height of its tallest stack, and the most between two dots.
TALLEST, LOOSEST = 0.7, 0.045
# Many scores can be exactly 0 or 1, and need room beyond those to show.
SCORES, BOX = Box(0, 0, 1, 2.14), Box(-0.035, 0, 1.035, 2.14)
SCORE_TICKS = {t / 4: f"{t / 4:g}" for t in range(5)}
AXES = Axis("Score", ticks=SCORE_TICKS), Axis("", ticks={})


def _heaped(scores: Matrix, floor: float) -> Matrix:
    """Sorted scores, each at a height of its own among those of about the same score."""
    stack = np.minimum((scores * STACKS).astype(np.intp), STACKS - 1)
    # Shuffled within a stack, which would otherwise lean to the right.
    order = np.lexsort((np.random.default_rng(0).random(len(scores)), stack))
    rank = np.arange(len(scores)) - stack.searchsorted(stack)
    pitch = min(TALLEST / (rank.max() + 1), LOOSEST)
    return np.column_stack([scores[order], floor + 0.035 + pitch * rank])


def _pile(
    scores: Matrix, side: Side, floor: float, wrong: tuple[float, float] | None
) -> list[Mark]:
    """Scores from `wrong[0]` up to, but short of, `wrong[1]` are mistakes."""
    spots, size = _heaped(scores, floor), 8 if len(scores) <= 150 else 5.5
    low, high = wrong or (0, 2)
    is_wrong = (low <= spots[:, 0]) & (spots[:, 0] < high)
    return [
        Line([(0, floor), (1, floor)], GRID, 1.5),
        Dots(spots[~is_wrong], side.color, side.shape, size, opacity=0.4),
        Dots(spots[is_wrong], side.color, side.shape, size),
    ]


def _names(piles: Piles, sides: Sides, threshold: float) -> list[Mark]:
    """Each is on the side where its pile is usually low, unless the threshold would cross it."""

    def name(scores: Matrix, side: Side, y: float, at_right: bool) -> Label:
        label = Label(0.02, y, f"{len(scores):,} truly {side.name}", side.color, 19, "start", True)
        return replace(label, x=0.98, anchor="end") if at_right else label

    return [
        name(piles.negative, sides.negative, 2.01, at_right=threshold <= 0.6),
        name(piles.positive, sides.positive, 0.8, at_right=threshold < 0.4),
    ]


def piles_panel(piles: Piles, sides: Sides, threshold: float | None = None) -> Panel:
    """With a threshold, its mistakes are the solid dots."""
    if threshold is None:
        marks = [*_pile(piles.negative, sides.negative, 1.08, None)]
        marks += _pile(piles.positive, sides.positive, 0, None) + _names(piles, sides, 0.5)
        return Panel("piles", "The scores", BOX, marks, AXES, "free")
    marks = [
        Area(shapely.box(threshold, 0, BOX.x_max, BOX.y_max), sides.positive.color, 0.1),
        Line([(threshold, 0), (threshold, BOX.y_max)], FOCUS, 2.5),
        *_pile(piles.negative, sides.negative, 1.08, (threshold, 2)),
        *_pile(piles.positive, sides.positive, 0, (0, threshold)),
        *_names(piles, sides, threshold),
        Handle(threshold, 0.98, ("threshold", None), SCORES),
    ]
    if threshold > 0.27:
        marks.append(Label(threshold, 0.98, "← no alarm", INK, 16, "end", shift=(-17, 0)))
    if threshold < 0.79:
        marks.append(Label(threshold, 0.98, "alarm →", INK, 16, "start", shift=(17, 0)))
    caption = "solid dots are mistakes"
    return Panel("piles", "The scores", BOX, marks, AXES, "free", caption)
