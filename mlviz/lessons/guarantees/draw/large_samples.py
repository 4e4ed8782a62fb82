"""Two learners' answers today, and their accuracy all the way to the limit."""

from collections.abc import Mapping

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Floats
from mlviz.figures.planes import class_tiles
from mlviz.figures.plot import Plot
from mlviz.figures.scales import log_scale, percent_scale
from mlviz.figures.scene import Area, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, learner_style
from mlviz.figures.tiles import squares
from mlviz.learners.columns import Bits
from mlviz.lessons.guarantees.compute.large_samples import (
    SIZES,
    Answers,
    bayes_limit,
    table_accuracy,
)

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
# The axis stays put up to 100 features, so that the overtaking can be seen to move away.
LOG10_FARTHEST = 36


def _answer_tiles(truth: Bits, said: Bits, known: Bits, bottom: float, words: str) -> list[Mark]:
    """A block of test examples for each pattern: x1 and x2 run up, x3 and x4 across."""
    pattern, within = np.divmod(np.arange(len(truth)), BLOCK**2)
    row, column = BLOCK * np.array(np.divmod(pattern, 4)) + np.divmod(within, BLOCK)
    centers = np.column_stack([column + 0.5, bottom + row + 0.5])
    tiles = squares(centers, 0.86)
    return [
        *class_tiles(tiles[known], said[known], 0.8),
        Area(tiles[~known], MUTED, 0.25),
        Line(shapely.coverage_union_all(squares(centers[truth])), INK, 2.5),
        Label(SIDE / 2, bottom + SIDE + 1.7, words, size=17, bold=True),
    ]


def answers_panel(answers: Answers, bayes_score: str, table_score: str) -> Panel:
    truth, known = answers.truth, answers.known
    always = np.ones_like(known)
    marks = [
        *_answer_tiles(truth, answers.bayes[-1], always, SIDE + 4.5, f"Naive Bayes: {bayes_score}"),
        *_answer_tiles(truth, answers.table[-1], known, 0, f"Lookup table: {table_score}"),
    ]
    box = Box(-2, -0.3, SIDE + 2, 2 * SIDE + 8)
    return Panel("answers", f"After {SIZES[-1]:,} examples", box, marks, fitted=SIZES[-1])


def limit_panel(features: int, accuracy: Mapping[str, Floats], log10_overtakes: float) -> Panel:
    """Each learner's `accuracy` was measured at SIZES."""
    log10_sizes = np.linspace(1, max(LOG10_FARTHEST, 1.19 * log10_overtakes), 700)
    end, overtakes, limit = 10 ** log10_sizes[-1], 10**log10_overtakes, bayes_limit()
    across = log_scale("Training examples", 1, end).with_margins(0, 0)
    plot = Plot(across, percent_scale("Test accuracy", 0.4, 1).with_margins(0.08, 0.13))
    plot.shade((None, 10**LOG10_PRACTICAL))
    plot.label(1, 1.045, "up to a trillion examples", MUTED, 0, size=16, bold=False)
    plot.curve([SIZES[-1], end], limit, BAYES, "dash")
    plot.curve(10**log10_sizes, table_accuracy(features, log10_sizes), TABLE, "dash")
    plot.series(SIZES, accuracy["naive-bayes"], BAYES)
    plot.dots(SIZES, accuracy["table"], TABLE)
    plot.upright(overtakes, top=limit)
    plot.dots(overtakes, limit, FOCUS, size=16)
    plot.label(overtakes, 0.39, "overtakes", FOCUS, 0)
    plot.label(end, 1, "Lookup table", TABLE)
    # On whichever side of the overtaking has the room.
    plot.label(
        overtakes / 3 if overtakes**2 > end else end, limit, "Naive Bayes", BAYES, anchor="end"
    )
    return plot.panel("limit", f"With {features} features")
