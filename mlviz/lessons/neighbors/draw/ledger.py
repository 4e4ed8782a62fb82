"""Each voter's distance and weight, class by class, over the totals that they add up to."""

import math
from typing import Any

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Label, Line, Mark, Panel
from mlviz.figures.theme import INK, MUTED
from mlviz.learners.columns import Rows
from mlviz.learners.neighbors.voting import Tally
from mlviz.lessons.neighbors.compute.ledger import Ledger

FEWEST_LINES, MOST_LINES = 9, 17
# Where the columns stand. Numbers end there.
MARKER, RANK, DISTANCE, WEIGHT = 0.06, 0.25, 0.63, 0.97


def _lines(ranks: Rows, listed: int) -> list[Rows]:
    """A line for each of these voters who is among the `listed` nearest, and one for the rest."""
    near, far = ranks[ranks < listed], ranks[ranks >= listed]
    return [*near[:, None], *([far] if len(far) else [])]


def _lines_by_class(tally: Tally) -> dict[int, list[Rows]]:
    """As many voters as fit get a line of their own. Each class's total takes one more."""
    voters = {int(c): np.flatnonzero(tally.classes == c) for c in np.unique(tally.classes)}
    for listed in range(min(len(tally.rows), MOST_LINES), -1, -1):
        lines = {c: _lines(ranks, listed) for c, ranks in voters.items()}
        if sum(len(own) + 1 for own in lines.values()) <= MOST_LINES:
            break
    return lines


def _distance(value: float, digits: int) -> str:
    """To seven decimals at most, which is all that the column holds."""
    if value < 1e-4:
        return f"{value:.2g}"
    return f"{value:#.{min(digits, 8 + math.floor(math.log10(value)))}g}"


def ledger_panel(title: str, tally: Tally, ledger: Ledger, classes: Any) -> Panel:
    """`classes` numbers the tally's classes."""
    by_class = _lines_by_class(tally)
    height = max(FEWEST_LINES, sum(len(lines) + 1 for lines in by_class.values()))
    size = 17 if height <= 12 else 14

    def cell(x: float, line: int, text: str, bold: bool = False, color: str = INK) -> Label:
        return Label(x, -line, text, color, size, "end", bold)

    marks: list[Mark] = [
        cell(DISTANCE, 0, "distance", color=MUTED),
        cell(WEIGHT, 0, "weight", color=MUTED),
    ]
    line, rules = 0, []
    for place, lines in by_class.items():
        for ranks in lines:
            line += 1
            if len(ranks) == 1:
                marks.append(cell(RANK, line, f"#{ranks[0] + 1}"))
                distance = _distance(tally.distances[ranks[0]], ledger.digits)
                marks.append(cell(DISTANCE, line, distance))
            else:
                marks.append(cell(DISTANCE, line, f"{len(ranks):,} more"))
            marks.append(cell(WEIGHT, line, f"{ledger.weights[ranks].sum():.{ledger.decimals}f}"))
        line += 1
        spots = [(MARKER, -each) for each in range(line - len(lines), line + 1)]
        rules.append([(0.02, 0.5 - line), (WEIGHT, 0.5 - line)])
        marks += [
            *class_dots(spots, [classes[place]] * len(spots), size - 5),
            cell(DISTANCE, line, "total", bold=True),
            cell(WEIGHT, line, f"{ledger.totals[place]:.{ledger.decimals}f}", bold=True),
        ]
    marks.append(Line(rules, MUTED, 1))
    return Panel("ledger", title, Box(0, -height - 0.6, 1, 0.6), marks, aspect=0.58)
