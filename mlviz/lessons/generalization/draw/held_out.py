"""A classifier's mistakes on a plane, and cross-validation's rounds as a chart."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely.affinity import scale

from mlviz.data.box import Box
from mlviz.data.patterns import Floats
from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER, TEST, TRAINING
from mlviz.figures.tiles import filling

MISTAKE_KEY = Key("mistake", FOCUS, "x")
FOLDS_LEGEND = [Key("trained on", TRAINING, "area"), Key("held out", TEST, "ring"), MISTAKE_KEY]
# The rounds' blocks span 0 to 1. They are drawn about this many pixels wide and high.
CHART_PIXELS = (330, 400)


def dot_size(count: int) -> float:
    return float(np.clip(110 / math.sqrt(max(count, 1)), 4, 10))


def mistake_marks(points: Floats, among: int) -> Dots:
    return Dots(points, FOCUS, "x", dot_size(among) + 2)


def emptiest_corner(plane: Plane) -> Box:
    """Room for a score, where it is least in the way."""
    box = plane.box
    width, height = 0.42 * box.size[1], 0.2 * box.size[1]
    corners = [
        Box(left, bottom, left + width, bottom + height)
        for bottom in (box.y_max - height, box.y_min)
        for left in (box.x_max - width, box.x_min)
    ]
    return min(corners, key=lambda corner: shapely.contains_xy(corner.polygon, plane.points).sum())


def score_badge(corner: Box, score: str, color: str) -> list[Mark]:
    """Large enough for the back row."""
    x, y = corner.from_unit((0.5, 0.5))
    return [Area(corner.polygon, PAPER, 0.88), Label(x, y, score, color, 34, bold=True)]


def rounds_panel(
    wrong: Sequence[np.ndarray], scores: Sequence[str], done: int, now: int | None, mean: str
) -> Panel:
    """A row for each round, to click, and a last row that gathers every fold's answers.

    `wrong` marks each fold's mistakes. The first `done` rounds have run; `now` counts from 0.
    """
    folds = len(wrong)
    box = Box(-0.27, -folds - 1.35, 1.24, 0.05)
    size = 19 if folds <= 6 else 16
    marks: list[Mark] = []
    for row in range(folds):
        ran, middle = row < done, -row - 0.5
        rest = [_block(c, row, folds) for c in range(folds) if c != row]
        marks.append(Area(rest, TRAINING, 0.55 if row == now else 0.3 if ran else 0.1))
        marks.append(Area(_block(row, row, folds), TEST, 0.14, TEST if ran else None))
        if ran:
            marks += _answers(_block(row, row, folds), wrong[row], folds)
        if row == now and folds <= 6:
            for c in range(folds):
                if c != row:
                    marks.append(Label((c + 0.5) / folds, middle, "train", INK, 15))
        color = INK if ran else MUTED
        marks.append(Label(-0.02, middle, f"Round {row + 1}", color, 16, "end", row == now))
        score, color = (scores[row], TEST) if ran else ("?", MUTED)
        marks.append(Label(1.12, middle, score, color, size, bold=ran))
        strip = shapely.box(box.x_min + 0.005, -row - 1, box.x_max - 0.005, -row)
        outline = FOCUS if row == now else None
        marks.append(Area(strip, FOCUS, 0, outline, 2, {"step": row + 1}, f"Round {row + 1}"))
    last = folds + 0.3
    marks.append(Line([(box.x_min, 0.15 - last), (box.x_max, 0.15 - last)], MUTED, 1))
    for fold in range(folds):
        block = _block(fold, last, folds)
        marks.append(Area(block, TEST, 0.14, TEST if fold < done else None))
        marks += _answers(block, wrong[fold], folds) if fold < done else []
    marks.append(Label(-0.02, -last - 0.5, "Average", INK, 16, "end", True))
    marks.append(Label(1.12, -last - 0.5, mean, TEST if mean != "?" else MUTED, 26, bold=True))
    return Panel("rounds", "Each fold is held out once", box, marks, aspect=1.15)


def _block(column: int, row: float, folds: int) -> shapely.Polygon:
    return shapely.box(
        column / folds + 0.005, -row - 0.92, (column + 1) / folds - 0.005, -row - 0.08
    )


def _answers(block: shapely.Polygon, wrong: np.ndarray, folds: int) -> list[Mark]:
    """A dot for each of a fold's examples, or a cross where the learner was wrong."""
    pixels = CHART_PIXELS[0] / folds, 0.84 * CHART_PIXELS[1] / (folds + 1.4)
    inside = Box(*scale(block, 0.94, 0.94).bounds)
    spots, pitch = filling(inside, len(wrong), pixels)
    size = min(pitch, 16)
    return [Dots(spots[~wrong], TEST, size=0.55 * size), Dots(spots[wrong], FOCUS, "x", 0.9 * size)]
