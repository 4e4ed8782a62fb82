"""Functions as tiles, the learners' scores on them, and a guess beside every possible truth."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.truth_tables import Bits
from mlviz.figures.bit_cube import CORNERS, EDGES
from mlviz.figures.piles import class_markers
from mlviz.figures.planes import class_tiles
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, percent_scale
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER, learner_style
from mlviz.figures.tiles import disc, squares
from mlviz.learners.columns import Ints
from mlviz.lessons.no_free_lunch.compute import NAMES
from mlviz.lessons.no_free_lunch.words import average
from mlviz.wording import percent

TILES_BOX = Box(0, 0, 620, 420)
TILES_IN_A_ROW = 16
TILES_LEFT, TILES_RIGHT = 114, 550
# Where two bits put a square, so that squares that touch differ in just one feature.
PLACES = np.array([0, 1, 3, 2])
# Between tiles and around a group, in squares.
GAP, PADDING = 0.6, 0.6

# With more bars than this, there is no room to number them.
MOST_NUMBERED = 8
SCORES_ASPECT = 1.15

CORNER_RADIUS = 0.15
TRUTHS_BOX = Box(0, 0, 660, 420)
ROW_HEIGHT, COLUMN_WIDTH, SMALL_EDGE = 84, 95, 43


@dataclass(frozen=True)
class FunctionGroup:
    """The functions of one cost."""

    name: str
    # Those to draw, of `count` in all.
    functions: Bits
    count: int
    kept: bool
    pick: Pick


def functions_panel(title: str, groups: Sequence[FunctionGroup]) -> Panel:
    """A tile for each function, with a square for each example. A click picks a group."""
    examples = np.arange(groups[0].functions.shape[1])
    cells = np.column_stack([PLACES[examples % 4] + 0.5, -PLACES[examples // 4] - 0.5])
    tall = len(examples) // 4 + GAP
    heights = np.array(
        [math.ceil(len(s.functions) / TILES_IN_A_ROW) * tall + PADDING for s in groups]
    )
    across = (TILES_RIGHT - TILES_LEFT) / TILES_IN_A_ROW
    side = min(across / (4 + GAP), (TILES_BOX.y_max - 4) / heights.sum())
    # Room to spare is shared equally, which leaves the thin groups room for their names.
    bands = heights * side + (TILES_BOX.y_max - 4 - heights.sum() * side) / len(groups)
    edges = TILES_BOX.y_max - np.cumsum([0, *bands])

    marks: list[Mark] = []
    for group, top, bottom in zip(groups, edges, edges[1:], strict=False):
        middle, color = (top + bottom) / 2, INK if group.kept else MUTED
        row, column = np.divmod(np.arange(len(group.functions)), TILES_IN_A_ROW)
        first = middle + ((row[-1] + 1) * tall - GAP) * side / 2
        corners = np.column_stack([TILES_LEFT + column * across, first - row * tall * side])
        spots = corners[:, None] + cells * side
        plate = shapely.box(1, bottom + 1, TILES_BOX.x_max - 1, top - 1)
        marks += [
            Area(plate, MUTED, 0.09, pick=group.pick, name=f"Keep up to {group.name}"),
            *class_tiles(squares(spots, side), group.functions, 1 if group.kept else 0.2),
            Label(TILES_LEFT - 8, middle, group.name, color, 16, "end"),
            Label(TILES_BOX.x_max - 5, middle, f"{group.count:,}", color, 16, "end"),
        ]
    cut = edges[sum(group.kept for group in groups)]
    marks.append(Line([(0, cut), (TILES_BOX.x_max, cut)], FOCUS, 4))
    return Panel("functions", title, TILES_BOX, marks, caption="functions")


def scores_panel(title: str, by_score: Mapping[str, Ints], means: Mapping[str, float]) -> Panel:
    """For each learner, the functions on which it gets 0 right, 1 right and so on, and its mean."""
    tallest = np.max(list(by_score.values()))
    # A coin's 50% needs a tick, and the names stand in the margin at the left.
    ticks = {share: percent(share) for share in (0, 0.25, 0.5, 0.75, 1)}
    across = replace(
        percent_scale("Accuracy (bars count functions)"), ticks=ticks, margins=(0.6, 0.11)
    )
    plot = Plot(across, Scale("", -len(by_score), 0, {}, margins=(0.03, 0)))
    for row, (id, counts) in enumerate(by_score.items()):
        xs, color, floor = np.linspace(0, 1, len(counts)), learner_style(id)[0], -row - 1
        tops = floor + 0.62 * np.divide(counts, tallest)
        plot.bars(xs, tops, color, width=min(0.17, 0.85 * xs[1]), lows=floor)
        plot.curve([-0.085, 1.085], floor, MUTED, width=1)
        # A coin's average. It stops short of the counts.
        plot.curve(0.5, [floor - 0.12, floor], MUTED, width=1.5)
        plot.dots(means[id], floor, INK, "diamond", 14)
        plot.label(plot.box.x_min, floor + 0.55, NAMES[id], color, 0, size=17)
        plot.label(plot.box.x_min, floor + 0.2, average(means[id]), INK, 0, size=27)
        for x, top, count in zip(xs, tops, counts, strict=True):
            if count and len(xs) <= MOST_NUMBERED:
                plot.label(x, top, f"{count:,}", rise=9, anchor="middle", size=13, bold=False)
    return plot.panel("scores", title, SCORES_ASPECT)


def guess_panel(classes: Bits, flips: Mapping[int, Pick], class_names: Sequence[str]) -> Panel:
    """`flips` has a pick for each corner whose class is only guessed."""
    marks: list[Mark] = [Line(EDGES, MUTED, 1.5)]
    for corner, (x, y) in enumerate(CORNERS):
        disk, bits = disc(CORNER_RADIUS, (x, y)), f"{corner:03b}"
        if corner in flips:
            marks.append(
                Area(disk, PAPER, 1, FOCUS, 3, flips[corner], f"Change the guess at {bits}")
            )
            word = f"{class_names[int(classes[corner])]}?"
            marks.append(Label(x + 0.03, y - CORNER_RADIUS - 0.06, word, FOCUS, 19, "start", True))
        else:
            marks.append(Area(disk, PAPER, 1))
        marks.append(Label(x - 0.03, y + CORNER_RADIUS + 0.05, bits, MUTED, 16, "end"))
    marks += class_markers(CORNERS, classes, 0.2)
    return Panel("guess", "The data, and your guess", Box(-0.22, -0.32, 1.8, 1.68), marks)


def truths_panel(truths: Bits, classes: Bits, unseen: Ints, right: Ints) -> Panel:
    """Each truth keeps its letter, so that it can be followed from row to row."""
    marks: list[Mark] = []
    origins = np.empty((len(truths), 2))
    for score in range(len(unseen) + 1):
        low, own = ROW_HEIGHT * score, np.flatnonzero(right == score)
        origins[own, 0], origins[own, 1] = 103 + COLUMN_WIDTH * np.arange(len(own)), low + 12
        marks += [
            Area(shapely.box(0, low + 1, TRUTHS_BOX.x_max, low + ROW_HEIGHT - 1), MUTED, 0.09),
            Label(8, low + ROW_HEIGHT / 2, f"{score} right", INK, 18, "start", True),
        ]
    spots = origins[:, None] + SMALL_EDGE * CORNERS
    guessed = np.isin(np.arange(len(CORNERS)), unseen)
    hits = shapely.points(spots[(truths == classes) & guessed])
    marks += [
        Line(
            (origins[:, None, None] + SMALL_EDGE * EDGES).reshape(-1, 2, 2), MUTED, 1, opacity=0.6
        ),
        Area(shapely.buffer(hits, 9.5, quad_segs=5), PAPER, 1, INK, 1.5),
        *class_markers(spots[:, ~guessed], truths[:, ~guessed].ravel(), 10, 0.55),
        *class_markers(spots[:, guessed], truths[:, guessed].ravel(), 14),
        *(
            Label(x - 5, y + 62, letter, MUTED, 14)
            for (x, y), letter in zip(origins, ascii_uppercase, strict=False)
        ),
    ]
    return Panel("truths", f"The {len(truths)} functions that fit the data", TRUTHS_BOX, marks)
