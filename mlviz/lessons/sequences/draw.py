"""A sequence with its labelings, Viterbi's lattice, and how a recording was split."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, GRID, INK, MUTED, PAPER, TEST, TRAINING
from mlviz.figures.tiles import disc, rectangles
from mlviz.learners.columns import Bits, Ints, Matrix
from mlviz.wording import decimal

LABELS = "AB"
NAMES = {"alone": "Each position alone", "crf": "The CRF"}
SHOWN_POSITIONS = 60


def _strip(y: float, kinds: Ints | Bits, colors: Sequence[str], height: float = 0.7) -> list[Mark]:
    cells = rectangles(
        np.column_stack([np.arange(len(kinds)) + 0.5, np.full(len(kinds), y)]), 0.9, height
    )
    return [Area(cells[kinds == kind], color, 0.8) for kind, color in enumerate(colors[:2])]


def sequence_panel(readings: Matrix, labels: Ints, answers: Mapping[str, Ints]) -> Panel:
    xs, reach = np.arange(len(labels)) + 0.5, max(np.abs(readings).max(), 2)
    spots = np.column_stack([xs, 2.1 + 1.6 * readings / reach])
    marks: list[Mark] = [
        Label(0, 4.1, "The readings, in order", INK, 18, "start", True),
        Line([(0, 2.1), (len(labels), 2.1)], MUTED, 1.2, "dash"),
        Line(spots, GRID, 2),
        *class_dots(spots, labels, 12),
    ]
    rows = {"The true labels": labels} | {NAMES[id]: said for id, said in answers.items()}
    for row, (name, said) in enumerate(rows.items()):
        y, wrong = -0.75 - 1.55 * row, said != labels
        marks += [Label(0, y + 0.7, name, INK, 18, "start", True), *_strip(y, said, CLASS_COLORS)]
        if row:
            marks.append(Dots(np.column_stack([xs[wrong], np.full(wrong.sum(), y)]), INK, "x", 11))
            marks.append(Label(len(labels), y + 0.7, f"{wrong.sum()} wrong", INK, 18, "end"))
    return Panel("sequence", "", Box(-0.2, -4.4, len(labels) + 0.2, 4.5), marks, aspect=1.4)


def lattice_panel(
    own: Matrix, totals: Matrix, came_from: Ints, step: int, path: Ints | None
) -> Panel:
    """Arrays are positions x labels. The first `step` positions have been worked out."""
    spots = np.stack(np.broadcast_arrays(2.0 * np.arange(len(own))[:, None], [0.0, 2.0]), axis=-1)
    marks: list[Mark] = [
        Line(
            [
                (spots[t - 1, a], spots[t, b])
                for t in range(1, len(own))
                for a, b in np.ndindex(2, 2)
            ],
            GRID,
            1.5,
        )
    ]
    kept = [[(spots[t - 1, came_from[t, c]], spots[t, c]) for c in (0, 1)] for t in range(1, step)]
    marks.append(Line(np.reshape(kept, (-1, 2, 2)), INK, 3))
    if path is None:
        marks.append(Area(rectangles((2 * step - 2, 1), 1.8, 4.9), FOCUS, 0.1))
    else:
        marks.append(Line(spots[np.arange(len(own)), path], FOCUS, 8))
    for (t, c), total in np.ndenumerate(totals):
        (x, y), node = spots[t, c], disc(0.66, spots[t, c])
        is_best = path is not None and path[t] == c
        outline = FOCUS if is_best else CLASS_COLORS[c]
        marks += [
            Area(node, PAPER, 1),
            Area(node, CLASS_COLORS[c], 0.3 if t < step else 0.08, outline, 4 if is_best else 1.5),
        ]
        marks.append(Label(x, y, decimal(total, 1) if t < step else "", INK, 19, bold=True))
        marks.append(
            Label(
                x,
                y + (1.05 if c else -1.05),
                "+" * bool(own[t, c] > 0) + decimal(own.item(t, c), 1),
                CLASS_COLORS[c],
                19,
            )
        )
    marks += [Label(-1.25, 2 * c, LABELS[c], CLASS_COLORS[c], 25, bold=True) for c in (0, 1)]
    marks += [Label(2 * t, -1.75, str(t + 1), MUTED, 17) for t in range(len(own))]
    caption = "outside, a label's own score; inside, the best total so far"
    return Panel(
        "lattice", "The lattice", Box(-1.7, -2.1, 2 * len(own) - 1, 3.55), marks, caption=caption
    )


def splits_panel(is_test: Mapping[str, Bits]) -> Panel:
    """A cell for every so-manyth position."""
    marks: list[Mark] = []
    for row, (name, rows) in enumerate(is_test.items()):
        y, every = -2.2 * row, len(rows) // SHOWN_POSITIONS
        marks.append(Label(0, y + 0.85, name, INK, 19, "start", True))
        marks += _strip(y, rows[::every], (TRAINING, TEST), 1)
    marks.append(Label(SHOWN_POSITIONS, -3.15, "time →", MUTED, 17, "end"))
    return Panel(
        "splits",
        "One recording, split in two ways",
        Box(0, -3.6, SHOWN_POSITIONS, 1.4),
        marks,
        aspect=1.3,
    )
