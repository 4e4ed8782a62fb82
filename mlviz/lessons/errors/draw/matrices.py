"""Confusion matrices: a row for each true class, and a column for each answer."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Label, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import squares
from mlviz.learners.columns import Ints
from mlviz.lessons.errors.compute.measures import Confusion
from mlviz.lessons.errors.draw.sides import Sides
from mlviz.wording import percent, shortened

MOST_CLASSES = 21
SHADES = 8


def two_by_two(counts: Confusion, sides: Sides) -> Panel:
    """Laid out as the piles are, with the threshold between the columns."""
    cells = [
        [(counts.tn, "passed", False), (counts.fp, "false alarm", True)],
        [(counts.fn, "missed", True), (counts.tp, "found", False)],
    ]
    marks: list[Mark] = [
        Label(x, 2.2, words, INK, 17) for x, words in ((0.5, "no alarm"), (1.5, "alarm"))
    ]
    for top, side, row in zip((2, 1), (sides.negative, sides.positive), cells, strict=True):
        marks.append(Label(-0.05, top - 0.32, "truly", INK, 16, "end"))
        marks.append(Label(-0.05, top - 0.64, side.name, side.color, 17, "end", True))
        for left, (count, words, is_wrong) in enumerate(row):
            cell = shapely.box(left + 0.02, top - 0.97, left + 0.98, top - 0.03)
            marks += [
                Area(cell, side.color, 0.45 if is_wrong else 0.14),
                Label(left + 0.5, top - 0.36, f"{count:,}", INK, 28, bold=True),
                Label(left + 0.5, top - 0.74, words, INK, 16),
            ]
    names = max(0.42, 0.11 * max(len(sides.negative.name), len(sides.positive.name)))
    return Panel(
        "matrix", "Confusion matrix", Box(-names, 0, 2, 2.4), marks, aspect=0.6 * (2 + names)
    )


def full_matrix(counts: Ints, names: Sequence[str], worst: tuple[int, int] | None) -> Panel:
    """Cells are shaded by their share of the row. Of very many classes, the commonest show."""
    totals = counts.sum(axis=1)
    shown = np.sort(np.argsort(-totals, kind="stable")[:MOST_CLASSES])
    count, cells = len(shown), counts[np.ix_(shown, shown)]
    size = float(np.interp(count, (4, 8, MOST_CLASSES), (21, 17, 11)))
    rows, columns = np.indices(cells.shape)
    centers = np.stack([columns + 0.5, -rows - 0.5], axis=-1)
    shades = np.ceil(SHADES * cells / np.maximum(totals[shown, None], 1))
    marks: list[Mark] = [Area(squares(centers[shades == 0], 0.94), MUTED, 0.08)]
    for shade in np.unique(shades[shades > 0]):
        tiles = squares(centers[shades == shade], 0.94)
        marks.append(Area(tiles, SAMPLE, 0.1 + 0.6 * shade / SHADES))
    if worst and set(worst) <= set(shown):
        cell = squares(centers[tuple(shown.searchsorted(worst))], 0.94)
        marks.append(Area(cell, FOCUS, 0, FOCUS, 3))
    for (x, y), number in zip(centers[cells > 0], cells[cells > 0].tolist(), strict=True):
        marks.append(Label(x, y, f"{number}", INK, size, bold=True))
    # A column is too narrow for most names, so it then goes by the number of its row.
    fits = max(len(names[c]) for c in shown) * count <= 30
    for place, c in enumerate(shown):
        head = names[c] if fits else str(place + 1)
        row = names[c] if fits else f"{shortened(names[c], 11)} ({place + 1})"
        recall = percent(counts[c, c] / totals[c]) if totals[c] else "none"
        marks += [
            Label(place + 0.5, 0.04 * count, head, INK, size),
            Label(-0.02 * count, -place - 0.5, row, INK, size, "end"),
            Label(1.02 * count, -place - 0.5, recall, INK, size, "start"),
        ]
    marks += [
        Label(count / 2, 0.12 * count, "Its answer", MUTED, 17),
        Label(-0.02 * count, 0.04 * count, "Truly", MUTED, 17, "end"),
        Label(1.02 * count, 0.04 * count, "Recall", MUTED, 17, "start"),
    ]
    left = 0.2 if fits and count > 8 else 0.3 if fits else 0.55
    box = Box(-left * count, -count, 1.22 * count, 0.16 * count)
    caption = f"the {count} commonest classes" if count < len(names) else ""
    return Panel("matrix", "Confusion matrix", box, marks, caption=caption)
