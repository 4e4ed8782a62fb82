"""A query's bits above its neighbors', and accuracy against the number of irrelevant features."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, numbered, percent_scale
from mlviz.figures.scene import Area, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, SAMPLE, learner_style
from mlviz.figures.tiles import rectangles
from mlviz.learners.columns import Bits
from mlviz.lessons.juntas.compute import MOST_IRRELEVANT, RELEVANT, Answer, concept
from mlviz.wording import counted

LEGEND = [
    Key("differs, and matters", FOCUS, "square"),
    Key("differs, irrelevant", SAMPLE, "square"),
]
# Across the bits panel, which is 100 wide, with room for a phone's sums. A row is 1 high.
WIDE_CELL, IRRELEVANT_START, IRRELEVANT_ROOM, DISTANCE_END, CLASS_MIDDLE = 4, 9.5, 58, 90.5, 95.5
CELL_HEIGHT = 0.84
# Past this many, digits would not fit their cells.
MOST_DIGITS = 28


def yes_or_no(label: object) -> str:
    return "yes" if label else "no"


def _rows(bits: Bits, query: Bits, heights: Sequence[float]) -> list[Mark]:
    """Rows of cells, filled where they differ from the query."""
    irrelevant = len(query) - RELEVANT
    cell = min(WIDE_CELL, IRRELEVANT_ROOM / max(irrelevant, 1))
    matters = np.broadcast_to(np.arange(len(query)) < RELEVANT, bits.shape)
    middles = [
        *(np.arange(RELEVANT) + 0.5) * WIDE_CELL,
        *(np.arange(irrelevant) + 0.5) * cell + IRRELEVANT_START,
    ]
    x, y = np.meshgrid(middles, heights)
    widths = 0.92 * np.where(matters, WIDE_CELL, cell)
    cells, differs = rectangles(np.dstack([x, y]), widths, CELL_HEIGHT), bits != query
    marks: list[Mark] = [
        Area(cells[~differs], MUTED, 0.14),
        Area(cells[differs & ~matters], SAMPLE, 0.6),
        Area(cells[differs & matters], FOCUS, 0.8),
    ]
    written = matters | (irrelevant <= MOST_DIGITS)
    marks += [
        Label(x[at], y[at], str(int(bits[at])), size=17 if matters[at] else 14, bold=matters[at])
        for at in zip(*np.nonzero(written), strict=True)
    ]
    ones = bits & ~written
    strokes = np.stack([np.column_stack([x[ones], y[ones] + end]) for end in (-0.17, 0.17)], axis=1)
    return [*marks, Line(strokes, width=1.2)]


def _vote(answer: Answer) -> str:
    voters, yes, listed = len(answer.votes), int(answer.votes.sum()), len(answer.nearest)
    if voters == 1:
        return "The nearest example decides"
    shown = f" ({listed} shown)" if listed < voters else ""
    vote = f"{voters} tie for nearest{shown}: {yes} yes, {voters - yes} no"
    if 2 * yes != voters:
        return vote
    return f"{vote}; {'commoner class wins' if answer.has_commoner else 'a split goes to no'}"


def bits_panel(answer: Answer, title: str) -> Panel:
    irrelevant, voters = len(answer.query) - RELEVANT, len(answer.votes)
    rows = [answer.query, *answer.nearest]
    heights = [8.9, *(7 - np.arange(len(answer.nearest)))]
    last = "No training example has the query's x1 and x2"
    if answer.alike is not None:
        rows, heights = [*rows, answer.alike], [*heights, 1.1]
        last = "The nearest with the query's x1 and x2"
    marks = _rows(np.array(rows), answer.query, heights)
    others = counted(irrelevant, "irrelevant bit")
    if irrelevant > MOST_DIGITS:
        others += " (a stroke is a 1)"
    marks += [
        Label(0.5 * WIDE_CELL, 9.75, "x1", FOCUS, bold=True),
        Label(1.5 * WIDE_CELL, 9.75, "x2", FOCUS, bold=True),
        Label(IRRELEVANT_START, 9.75, others, SAMPLE, anchor="start", bold=True),
        Label(CLASS_MIDDLE, 9.75, "class"),
        Label(DISTANCE_END, 8.9, "query", size=16, anchor="end", bold=True),
        Label(0, 7.9, _vote(answer), anchor="start"),
        Label(DISTANCE_END, 9.75, "distance", anchor="end"),
        Label(0, 1.95, last, anchor="start"),
        Line(shapely.box(0.1, 7.5 - min(voters, len(answer.nearest)), 99.9, 7.5), width=1.8),
    ]
    for place, (bits, y) in enumerate(zip(rows, heights, strict=True)):
        label, differs = concept(bits), bits != answer.query
        marks.append(
            Label(CLASS_MIDDLE, y, yes_or_no(label), CLASS_COLORS[int(label)], 17, bold=True)
        )
        if place:
            words = f"{differs[:RELEVANT].sum()} + {differs[RELEVANT:].sum()} = {differs.sum()}"
            marks.append(Label(DISTANCE_END, y, words, size=16, anchor="end", bold=place <= voters))
    return Panel("bits", title, Box(0, 0.5, 100, 10.2), marks, aspect=1.65)


def accuracy_panel(
    counts: Sequence[int], curves: Mapping[str, Sequence[float]], default: float, current: int
) -> Panel:
    """`curves` has the learners "knn" and "tree". A click near a count picks it."""
    bottom = min(0.6, np.floor(10 * min(map(min, curves.values())) - 0.4) / 10)
    across = Scale("Irrelevant features", 0, MOST_IRRELEVANT, numbered(range(0, 101, 20)))
    plot = Plot(across, percent_scale("Test accuracy", bottom).with_margins(0, 0.12))
    plot.shade(y=(None, default))
    plot.level(default, "always say no", rise=-12)
    plot.upright(current, INK)
    # Each name goes on the side of its curve that the other leaves free.
    upper = "tree" if curves["tree"][-1] >= curves["knn"][-1] else "knn"
    for id, name in ("tree", "decision tree"), ("knn", "1-NN"):
        color = learner_style(id)[0]
        plot.series(counts, curves[id], color)
        plot.dots(current, curves[id][counts.index(current)], color, size=16)
        plot.label(counts[-1], curves[id][-1], name, color, 18 if id == upper else -18)
    picks = [{"irrelevant": count} for count in counts]
    plot.columns(counts, picks, [f"{count} irrelevant" for count in counts], None)
    return plot.panel("accuracy", "Over all test examples", 0.9)
