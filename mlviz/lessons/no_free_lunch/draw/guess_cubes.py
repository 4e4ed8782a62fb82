"""Guesses at a cube's unseen corners, and the possible truths sorted by how well they score."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from string import ascii_uppercase

import numpy as np
import shapely

from mlviz.data.truth_tables import Bits, every_example
from mlviz.figures.bit_cube import DIRECTIONS
from mlviz.figures.piles import class_markers
from mlviz.figures.scene import Area, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER
from mlviz.geometry.box import Box
from mlviz.learners.columns import Ints

CORNERS = every_example(3) @ DIRECTIONS
EDGES = CORNERS[[[a, b] for a, b in combinations(range(8), 2) if (a ^ b).bit_count() == 1]]
RADIUS = 0.15
TRUTHS_BOX = Box(0, 0, 660, 420)
ROW_HEIGHT, COLUMN_WIDTH, SMALL_EDGE = 84, 95, 43


def guess_panel(classes: Bits, flips: Mapping[int, Pick], class_names: Sequence[str]) -> Panel:
    """`flips` has a pick for each corner whose class is only guessed."""
    marks: list[Mark] = [Line(EDGES, MUTED, 1.5)]
    for corner, (x, y) in enumerate(CORNERS):
        disk, bits = shapely.Point(x, y).buffer(RADIUS), f"{corner:03b}"
        if corner in flips:
            marks.append(
                Area(disk, PAPER, 1, FOCUS, 3, flips[corner], f"Change the guess at {bits}")
            )
            word = f"{class_names[int(classes[corner])]}?"
            marks.append(Label(x + 0.03, y - RADIUS - 0.06, word, FOCUS, 19, "start", True))
        else:
            marks.append(Area(disk, PAPER, 1))
        marks.append(Label(x - 0.03, y + RADIUS + 0.05, bits, MUTED, 16, "end"))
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
        Area(shapely.multipolygons(shapely.buffer(hits, 9.5, quad_segs=5)), PAPER, 1, INK, 1.5),
        *class_markers(spots[:, ~guessed], truths[:, ~guessed].ravel(), 10, 0.55),
        *class_markers(spots[:, guessed], truths[:, guessed].ravel(), 14),
        *(
            Label(x - 5, y + 62, letter, MUTED, 14)
            for (x, y), letter in zip(origins, ascii_uppercase, strict=False)
        ),
    ]
    return Panel("truths", f"The {len(truths)} functions that fit the data", TRUTHS_BOX, marks)
