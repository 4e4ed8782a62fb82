"""Two learners' answers today, and their accuracy all the way to the limit."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.patterns import Floats
from mlviz.figures.magnitudes import examples_axis
from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.shapes import squares
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, learner_style
from mlviz.geometry.box import Box
from mlviz.lessons.guarantees.compute.large_samples import SIZES, Bits, Race

BAYES, TABLE = learner_style("naive-bayes")[0], learner_style("rote")[0]
LEGEND = [
    Key("says no", CLASS_COLORS[0], "square"),
    Key("says yes", CLASS_COLORS[1], "square"),
    Key("never seen", MUTED, "area"),
    Key("true frontier", INK),
    Key("worked out", MUTED, "dash"),
]
BLOCK, SIDE = 5, 20
LOG10_PRACTICAL = 12


def _map(truth: Bits, answers: Bits, known: Bits, bottom: float, words: str) -> list[Mark]:
    """A block of test examples for each pattern: x1 and x2 run up, x3 and x4 across."""
    pattern, within = np.divmod(np.arange(len(truth)), BLOCK**2)
    row, column = BLOCK * np.array(np.divmod(pattern, 4)) + np.divmod(within, BLOCK)
    centers = np.column_stack([column + 0.5, bottom + row + 0.5])
    tiles = squares(centers, 0.86)
    fills = [(known & (answers == c), CLASS_COLORS[c], 0.8) for c in (0, 1)]
    return [
        *(Area(shapely.multipolygons(tiles[at]), color, opacity) for at, color, opacity in fills),
        Area(shapely.multipolygons(tiles[~known]), MUTED, 0.25),
        Line(shapely.coverage_union_all(squares(centers[truth])), INK, 2.5),
        Label(SIDE / 2, bottom + SIDE + 1.7, words, size=17, bold=True),
    ]


def answers_panel(race: Race, bayes_score: str, table_score: str) -> Panel:
    always = np.ones_like(race.known)
    marks = [
        *_map(race.truth, race.bayes[-1], always, SIDE + 4.5, f"Naive Bayes: {bayes_score}"),
        *_map(race.truth, race.table[-1], race.known, 0, f"Lookup table: {table_score}"),
    ]
    box = Box(-2, -0.3, SIDE + 2, 2 * SIDE + 8)
    return Panel("answers", f"After {SIZES[-1]:,} examples", box, marks, fitted=SIZES[-1])


def limit_panel(
    bayes: Sequence[float],
    table: Sequence[float],
    limit: float,
    log10_sizes: Floats,
    expected: Floats,
    overtaking: float,
    title: str,
) -> Panel:
    """`bayes` and `table` were measured at SIZES; `expected` is the table's at `log10_sizes`."""
    end, x = log10_sizes[-1], np.log10(SIZES)
    box = Box(0, 0.35, end, 1.08)
    marks: list[Mark] = [
        Area(shapely.box(0, box.y_min, LOG10_PRACTICAL, box.y_max), MUTED, 0.13),
        Label(0, 1.045, "up to a trillion examples", MUTED, 16, "start", shift=(6, 0)),
        Line([(x[-1], limit), (end, limit)], BAYES, 3, "dash"),
        Line(np.column_stack([log10_sizes, expected]), TABLE, 3, "dash"),
        Line(np.column_stack([x, bayes]), BAYES, 3),
        Dots(np.column_stack([x, bayes]), BAYES, size=11),
        Dots(np.column_stack([x, table]), TABLE, size=11),
        Label(end, 1, "Lookup table", TABLE, 19, "end", True, (-6, 18)),
        Dots([(overtaking, limit)], FOCUS, size=16),
        Line([(overtaking, box.y_min), (overtaking, limit)], FOCUS, 2, "dot"),
    ]
    # These two labels go on whichever side of the overtaking has the room.
    if overtaking > end / 2:
        marks += [
            Label(overtaking, limit, "Naive Bayes", BAYES, 19, "end", True, (-16, 18)),
            Label(overtaking, 0.39, "overtakes", FOCUS, 19, "end", True, (-6, 0)),
        ]
    else:
        marks += [
            Label(end, limit, "Naive Bayes", BAYES, 19, "end", True, (-6, 18)),
            Label(overtaking, 0.39, "overtakes", FOCUS, 19, "start", True, (6, 0)),
        ]
    axes = (
        examples_axis(end),
        Axis("Test accuracy", ticks={tenth / 10: f"{tenth}0%" for tenth in range(4, 11)}),
    )
    return Panel("limit", title, box, marks, axes, "free")
