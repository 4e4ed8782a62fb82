"""A tree learner's recipe, above the split and the gain that each feature offers at one node."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.bars import Bar, bar_marks
from mlviz.figures.piles import pile
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.figures.tiles import card
from mlviz.learners.trees.learn_dt import leaders

BOX = Box(0, 0, 450, 420)
LINE_HEIGHT, ROW_HEIGHT = 24, 53
HEADING_Y, COLUMNS_Y, ROWS_TOP = 251, 226, 214
SIDES_X, PILE_WIDTH, PILE_HEIGHT = (150, 280), 118, 44
BAR_X, BAR_WIDTH = 354, 88


@dataclass(frozen=True)
class Splits:
    """The examples at a node, and what each feature would make of them."""

    names: Sequence[str]
    X: Any
    y: Any
    gains: Any
    # For each feature that divides the examples.
    picks: Mapping[int, Pick]
    chosen: int | None


def bits(gains: Any) -> list[str]:
    """One node's gains. None that is not zero reads as zero, nor as the best if it is not that."""
    best = leaders(gains)

    def written(gain: float, digits: int) -> str:
        return f"{gain:.{max(digits, math.ceil(-math.log10(2 * gain)))}f}" if gain else "0"

    for digits in count(2):
        texts = [written(gain, digits) for gain in gains]
        if sum(float(text) == float(texts[best[0]]) for text in texts) <= len(best):
            break
    return texts


def recipe_marks(lines: Sequence[str], current: int | None) -> list[Mark]:
    marks: list[Mark] = []
    for place, line in enumerate(lines):
        y, lit = BOX.y_max - 4 - LINE_HEIGHT * (place + 0.5), place == current
        if lit:
            marks.append(Area(card(BOX.x_max / 2, y, BOX.x_max, LINE_HEIGHT), FOCUS, 0.16))
        marks += [
            Label(13, y, str(place + 1), FOCUS if lit else MUTED, 16, bold=True),
            Label(28, y, line, INK, 16.5, "start", lit),
        ]
    return marks


def split_marks(splits: Splits) -> list[Mark]:
    marks: list[Mark] = [
        Label(SIDES_X[0], COLUMNS_Y, "no", MUTED, 16),
        Label(SIDES_X[1], COLUMNS_Y, "yes", MUTED, 16),
        Label(BAR_X, COLUMNS_Y, "gain, in bits", MUTED, 16, "start"),
    ]
    sizes = [side.sum() for j in splits.picks for side in (splits.X[:, j], ~splits.X[:, j])]
    pitch = _pitch(max(sizes, default=1))
    readings = bits(splits.gains)
    for j, name in enumerate(splits.names):
        y, lit = ROWS_TOP - ROW_HEIGHT * (j + 0.5), j == splits.chosen
        row = card(BOX.x_max / 2, y, BOX.x_max - 4, ROW_HEIGHT - 4)
        color = FOCUS if lit else INK if j in splits.picks else MUTED
        gain = Bar(readings[j], splits.gains[j], color=color, track=1, picked=lit)
        marks += [
            Label(10, y, f"{name}?", color, 17, "start", j in splits.picks),
            *bar_marks([gain], 1, Box(BAR_X, y - 21, BAR_X + BAR_WIDTH, y + 21), 18),
        ]
        if j not in splits.picks:
            same = f"all say {'yes' if splits.X[0, j] else 'no'}, so nothing is split"
            marks.append(Label(sum(SIDES_X) / 2, y, same, MUTED, 16))
            continue
        fill, outline = (FOCUS, FOCUS) if lit else (MUTED, None)
        marks += [
            Area(row, fill, 0.07, outline, 2.5, splits.picks[j], f"Split on {name}"),
            Line([(sum(SIDES_X) / 2, y - 19), (sum(SIDES_X) / 2, y + 19)], MUTED, 1),
        ]
        for x, side in zip(SIDES_X, (~splits.X[:, j], splits.X[:, j]), strict=True):
            marks += pile(splits.y[side], x, y, int(PILE_WIDTH / pitch + 1e-9), pitch)
    return marks


def waiting_marks(classes: Any) -> list[Mark]:
    """A node's examples, before any feature is weighed."""
    columns = math.ceil(np.sqrt(3 * len(classes)))
    return pile(classes, BOX.x_max / 2, 130, columns, 32)


def recipe_panel(recipe: Sequence[Mark], heading: str, below: Sequence[Mark]) -> Panel:
    marks = [*recipe, Label(0, HEADING_Y, heading, INK, 17, "start", True), *below]
    return Panel("gains", "How LearnDT grows a tree from examples", BOX, marks)


def _pitch(examples: int) -> float:
    """The largest spacing at which so many examples fit one side of a row."""
    fitting = (
        min(PILE_HEIGHT / rows, PILE_WIDTH / math.ceil(examples / rows)) for rows in (2, 3, 4)
    )
    return max(fitting)
