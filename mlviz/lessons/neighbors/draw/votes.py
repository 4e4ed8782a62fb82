"""A query's neighbors, and how much each has to say."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.planes import class_dots
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, named_scale, numbered, percent_scale
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, INK, PAPER
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import Tally

# Past this many neighbors, their numbers would hide them.
MOST_NUMBERED = 15
# As a share of the panel's height: the numbers of two neighbors this close would overlap.
CROWDED = 0.04
# A typical panel's height, and the room that a number takes for each letter, in pixels.
HEIGHT, LETTER = 330, (9, 15)
# Lines and markers come in this many sizes, so that hundreds of them make only a few marks.
GRADES = 16
PILE_WIDTH = 0.76


def ball_mark(ball: shapely.Geometry) -> Area:
    return Area(ball, FOCUS, 0.08, FOCUS, 2.5)


def _grades(amounts: Matrix) -> Matrix:
    """Each as a rounded share of the largest."""
    return np.round(amounts / max(amounts.max(initial=0), 1e-300) * GRADES) / GRADES


def spokes(query: Matrix, points: Matrix, classes: Any, says: Matrix) -> list[Mark]:
    """A line to each example, as thick as its say. One with next to none gets no line."""
    grades, thickest = _grades(says), 5 if len(points) <= 25 else 2.5
    lines = np.stack([np.broadcast_to(query, points.shape), points], axis=1)
    return [
        Line(lines[(classes == c) & (grades == g)], CLASS_COLORS[c], thickest * g, opacity=0.85)
        for c, g in sorted(set(zip(classes.tolist(), grades.tolist(), strict=True)))
        if g
    ]


def voter_marks(query: Matrix, points: Matrix, classes: Any, votes: Matrix, box: Box) -> list[Mark]:
    """Spokes, and each neighbor's number on its far side, 1 being the nearest."""
    marks = spokes(query, points, classes, votes)
    if len(points) > MOST_NUMBERED:
        return marks
    # Neighbors that crowd together share one label, beside the farthest of them.
    crowds: list[list[int]] = []
    for i, point in enumerate(points):
        near = (c for c in crowds if np.hypot(*(points[c[0]] - point)) < CROWDED * box.size[1])
        if crowd := next(near, None):
            crowd.append(i)
        else:
            crowds.append([i])
    taken: list[shapely.Polygon] = []
    for crowd in crowds:
        x, y = points[crowd[-1]]
        angle = np.arctan2(y - query[1], x - query[0])
        text = ",".join(str(i + 1) for i in crowd) if len(crowd) <= 3 else f"{len(crowd)} here"
        shift = float((13 + 4 * len(text)) * np.cos(angle)), float(18 * np.sin(angle))
        middle = np.array([x, y]) * HEIGHT / box.size[1] + shift
        half = np.multiply(LETTER, (len(text), 1)) / 2
        room = shapely.box(*(middle - half), *(middle + half))
        # Of two that would overlap, the nearer neighbor's stays.
        if not any(map(room.intersects, taken)):
            taken.append(room)
            marks.append(Label(x, y, text, size=18, bold=True, shift=shift))
    return marks


def weighted_dots(points: Matrix, classes: Any, weights: Matrix, largest: float) -> list[Mark]:
    """Markers whose area grows with their weight. Those of no weight are hollow."""
    grades, used = _grades(weights), weights > 0
    marks: list[Mark] = [
        *class_dots(points[~used], classes[~used], largest * 0.4, hollow=True, opacity=0.7)
    ]
    for grade in np.unique(grades[used])[::-1]:
        own = used & (grades == grade)
        marks += class_dots(points[own], classes[own], largest * np.sqrt(0.08 + 0.92 * grade))
    return marks


def ballot_panel(tally: Tally, classes: Any, names: Sequence[str], counted: bool) -> Panel:
    """One pile for each class, and one block in it for each neighbor's vote.

    `classes` numbers the tally's classes. Votes are `counted`, or else shown as shares.
    """
    cast = tally.votes if counted else tally.votes / tally.votes.sum()
    whole, letters = cast.sum(), max(1, 24 // len(classes))
    short = [
        names[c] if len(names[c]) <= letters else names[c][: letters - 1] + "…" for c in classes
    ]
    up = percent_scale("share of the vote")
    if counted:
        up = Scale("votes", 0, whole, numbered(range(0, len(cast) + 1, math.ceil(whole / 8))))
    plot = Plot(named_scale("class", short), up.with_margins(0.1, 0.1))
    for place, c in enumerate(classes):
        (ranks,) = np.nonzero(tally.classes == place)
        tops, total = np.cumsum(cast[ranks]), cast[ranks].sum()
        left, right = place - PILE_WIDTH / 2, place + PILE_WIDTH / 2
        plot.bars([place], [total], CLASS_COLORS[c], 0.75, PILE_WIDTH)
        plot.dots([place], [-0.05 * whole], CLASS_COLORS[c], CLASS_SHAPES[c], 13)
        if len(cast) <= 40:
            plot.marks.append(Line([[(left, y), (right, y)] for y in tops[:-1]], PAPER, 2))
        for rank, top in zip(ranks, tops, strict=True):
            if len(cast) <= MOST_NUMBERED and cast[rank] > 0.055 * whole:
                number = f"#{rank + 1}" if len(classes) <= 3 else str(rank + 1)
                plot.label(place, top - cast[rank] / 2, number, rise=0, size=16, anchor="middle")
        if place == tally.winner:
            plot.marks.append(Line(shapely.box(left, 0, right, total), INK, 2.5))
            word = "wins" if tally.decided_by == "votes" else "tie rule"
            plot.label(place, total, word, rise=13, size=17, anchor="middle")
    return plot.panel("votes", "Their votes", 0.55)


def draw_mean(plot: Plot, answer: Matrix, reach: float, points: Matrix, votes: Matrix) -> None:
    """The stripe that holds a query's neighbors, each pulling on the level of their mean."""
    (x, level), box, grades = answer, plot.box, _grades(votes)
    plot.marks.append(ball_mark(shapely.box(x - reach, box.y_min - 1, x + reach, box.y_max + 1)))
    pulls = np.stack([points, plot.spots(points[:, 0], level)], axis=1)
    plot.marks += [Line(pulls[grades == g], FOCUS, 3 * g) for g in np.unique(grades) if g]
    plot.curve([x - reach, x + reach], level, FOCUS, width=2)
    plot.upright(x, top=level)
    plot.dots(points[:, 0], points[:, 1], FOCUS, size=17, hollow=True)
    plot.dots(x, level, FOCUS, "diamond", 18)
