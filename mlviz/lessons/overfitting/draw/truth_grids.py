"""Every input of eight Boolean features as one square of a grid, and formulas over them."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.planes import class_areas, class_dots, class_legend
from mlviz.figures.scene import Area, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.figures.tiles import rulings, squares
from mlviz.learners.columns import Bits, Rows

NAMES = "abcdefgh"
SIDE = 16
# The first four features give a square's column, and the last four its row.
SPOTS = np.indices((SIDE, SIDE)).reshape(2, -1).T + 0.5
INPUTS = (np.arange(SIDE**2)[:, None] >> np.arange(len(NAMES))[::-1] & 1).astype(bool)
LEGEND = (
    *class_legend(["negative", "positive"]),
    Key("true frontier", INK, "dash"),
    Key("newest example", FOCUS, "area"),
)
LINES = 12
BOX = Box(0, 0, SIDE, SIDE)


def _region(inside: Bits) -> shapely.Geometry:
    return shapely.union_all(squares(SPOTS[inside]))


def grid_panel(id: str, title: str, caption: str, answers: Bits, truth: Bits, seen: Rows) -> Panel:
    """Squares are tinted by the `answers`. `seen` are the training examples' places, in order."""
    marks: list[Mark] = [
        *class_areas({0: _region(~answers)}, 0.16),
        *class_areas({1: _region(answers)}, 0.4),
        Line(rulings(BOX, range(SIDE + 1), range(SIDE + 1)), MUTED, 1, opacity=0.25),
        Line(_region(truth).intersection(_region(~truth)), width=3, dash="dash"),
        Area(squares(SPOTS[seen[-1]]), FOCUS, 0.2, FOCUS, 2.5),
        *class_dots(SPOTS[seen], truth[seen], 10),
    ]
    return Panel(id, title, BOX, marks, caption=caption, fitted=len(seen))


def term(demands: Iterable[tuple[int, bool]]) -> str:
    """A conjunction of features and the values that they must have."""
    return " · ".join(("" if true else "¬") + NAMES[j] for j, true in sorted(demands)) or "always"


def formulas_panel(memorized: Sequence[str], newest: bool, learned: Sequence[str]) -> Panel:
    """`newest`: the last memorized term is the newest example's."""
    lower = _lines(learned, 3)
    upper = _lines(memorized, LINES - 3 - len(lower))
    marks: list[Mark] = []
    for top, heading, lines in ((0, "Memorizer", upper), (len(upper) + 1.7, "Rule learner", lower)):
        marks.append(Label(0.04, -top, f"{heading}: positive if", INK, 19, "start", True))
        for row, words in enumerate(lines, 1):
            fresh = newest and lines is upper and row == len(lines)
            marks.append(Label(0.08, -top - row, words, FOCUS if fresh else INK, 19, "start"))
    box = Box(0, 0.5 - LINES, 1, 0.7)
    return Panel("formulas", "Their formulas", box, marks, aspect=0.85)


def _lines(terms: Sequence[str], room: int) -> list[str]:
    if len(terms) > room:
        terms = [f"{len(terms) - room + 1} earlier terms", *terms[1 - room :]]
    return [f"OR   {words}" if row else words for row, words in enumerate(terms)] or ["never"]
