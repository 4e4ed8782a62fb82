"""A query's neighbors, and how much each has to say."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Area, Axis, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, INK, PAPER
from mlviz.geometry.box import Box
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import Tally

# Past this many neighbors, their numbers would hide them.
MOST_NUMBERED = 15
# As a share of the panel's height: the numbers of two neighbors this close would overlap.
CROWDED = 0.04
# Lines and markers come in this many sizes, so that hundreds of them make only a few marks.
GRADES = 16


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
    for crowd in crowds:
        x, y = points[crowd[-1]]
        angle, text = np.arctan2(y - query[1], x - query[0]), ",".join(str(i + 1) for i in crowd)
        shift = float((13 + 4 * len(text)) * np.cos(angle)), float(18 * np.sin(angle))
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
    cast = tally.votes if counted else 100 * tally.votes / tally.votes.sum()
    whole, marks = cast.sum(), list[Mark]()
    for place, c in enumerate(classes):
        (ranks,) = np.nonzero(tally.classes == place)
        edges = np.r_[0, np.cumsum(cast[ranks])]
        left, right, total = place + 0.12, place + 0.88, edges[-1]
        if total:
            marks.append(Area(shapely.box(left, 0, right, total), CLASS_COLORS[c], 0.75))
        if len(cast) <= 40:
            marks.append(Line([[(left, y), (right, y)] for y in edges[1:-1]], PAPER, 2))
        if len(cast) <= MOST_NUMBERED:
            marks += [
                Label(
                    place + 0.5,
                    low + cast[rank] / 2,
                    f"#{rank + 1}" if len(classes) <= 3 else str(rank + 1),
                    size=16,
                    bold=True,
                )
                for rank, low in zip(ranks, edges, strict=False)
                if cast[rank] > 0.055 * whole
            ]
        marks.append(Dots([(place + 0.5, -0.05 * whole)], CLASS_COLORS[c], CLASS_SHAPES[c], 13))
        if place == tally.winner:
            marks.append(Line(shapely.box(left, 0, right, total), INK, 2.5))
            word = "wins" if tally.decided_by == "votes" else "tie rule"
            marks.append(Label(place + 0.5, total, word, size=17, bold=True, shift=(0, 13)))
    letters = max(1, 24 // len(classes))
    across = {
        p + 0.5: names[c] if len(names[c]) <= letters else names[c][: letters - 1] + "…"
        for p, c in enumerate(classes)
    }
    step = int(np.ceil(whole / 8))
    up = (
        {v: str(v) for v in range(0, len(cast) + 1, step)}
        if counted
        else {v: f"{v}%" for v in range(0, 101, 25)}
    )
    return Panel(
        "votes",
        "Their votes",
        Box(0, -0.1 * whole, len(classes), 1.1 * whole),
        marks,
        (
            Axis("class", ticks=across),
            Axis(
                "votes" if counted else "share of the vote",
                ticks={float(v): t for v, t in up.items()},
            ),
        ),
        aspect=0.55,
    )


def mean_marks(answer: Matrix, reach: float, points: Matrix, votes: Matrix, box: Box) -> list[Mark]:
    """The stripe that holds a query's neighbors, each pulling on the level of their mean."""
    x, level = answer
    marks: list[Mark] = [ball_mark(shapely.box(x - reach, box.y_min - 1, x + reach, box.y_max + 1))]
    grades = _grades(votes)
    pulls = np.stack([points, np.column_stack([points[:, 0], np.full(len(points), level)])], axis=1)
    marks += [Line(pulls[grades == g], FOCUS, 3 * g) for g in np.unique(grades) if g]
    return [
        *marks,
        Line([(x - reach, level), (x + reach, level)], FOCUS, 2),
        Line([(x, box.y_min), answer], FOCUS, 1.5, "dot"),
        Dots(points, FOCUS, size=17, hollow=True),
        Dots([answer], FOCUS, "diamond", 18),
    ]
