"""A family tree, a program with the pairs that it covers, and two rows of a flat table."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.bars import UNIT, Bar, bar_marks
from mlviz.figures.diagrams import tree_places
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import BIAS, FOCUS, INK, MUTED, PAPER, SAMPLE, TRAINING
from mlviz.figures.tiles import disc
from mlviz.frame.view import Numbers
from mlviz.learners.columns import Matrix
from mlviz.lessons.logic_programs.compute.families import Family
from mlviz.lessons.logic_programs.compute.foil import Clause

RADIUS, DROP = 0.36, 1.45


def _spots(family: Family) -> Matrix:
    """Each descendant stands over their children, with any spouse on their right."""
    spouse = {int(a): int(b) for a, b in np.argwhere(np.triu(family.married))}
    places = tree_places(
        0,
        lambda person: np.flatnonzero(family.parent[person]).tolist(),
        lambda leaf: 1.5 + 0.9 * (leaf in spouse),
    )
    xs = np.zeros(len(family))
    for person, place in places.items():
        xs[person] = place.middle - 0.5 * (person in spouse)
        if person in spouse:
            xs[spouse[person]] = xs[person] + 1
    return np.column_stack([xs, -DROP * family.generation])


def family_panel(title: str, family: Family, roles: Mapping[int, str], caption: str = "") -> Panel:
    """`roles` has a few letters to write by some of the people."""
    spots = _spots(family)
    ties = [spots[pair] for pair in np.argwhere(np.triu(family.married))]
    descents = []
    for child in np.flatnonzero(family.parent.any(axis=0)):
        (x, y), (own, _) = spots[family.parent[:, child]].mean(axis=0), spots[child]
        descents.append([(x, y), (x, y - 0.5 * DROP), (own, y - 0.5 * DROP), spots[child]])
    discs = np.array([disc(RADIUS, spot) for spot in spots])
    size = 19 if family.generation.max() < 5 else 14
    marks: list[Mark] = [
        Line(np.array(descents), MUTED, 2),
        Line(np.array(ties), INK, 3),
        Area(discs, PAPER, 1),
        Area(discs, SAMPLE, 0.25, SAMPLE, 1.5),
        Area(discs[list(roles)], FOCUS, 0.35, FOCUS, 3),
        *(Label(x, y, str(person + 1), INK, size) for person, (x, y) in enumerate(spots)),
        *(
            Label(spots[p, 0] - 0.08, spots[p, 1] + 0.56, role, FOCUS, size + 1, "end", True)
            for p, role in roles.items()
        ),
    ]
    (left, bottom), (right, _) = spots.min(axis=0), spots.max(axis=0)
    spare = max(1.15 * (1.4 - bottom) - (right - left), 1.4) / 2
    return Panel(
        "family", title, Box(left - spare, bottom - 0.5, right + spare, 0.9), marks, caption=caption
    )


def coverage_bars(name: str, counts: Numbers, box: Box, **room: float) -> list[Mark]:
    """Of the true pairs and of the false, the share that is said to hold."""
    bars = [
        Bar(f"{name} {kind} pairs", said / whole, f"{said:,} of {whole:,}", color, track=1)
        for kind, said, whole, color in (
            ("true", counts["found"], counts["true"], TRAINING),
            ("false", counts["wrongly"], counts["false"], BIAS),
        )
    ]
    return bar_marks(bars, 1, box, 18, **room)


def program_panel(target: str, program: Sequence[Clause], counts: Numbers) -> Panel:
    marks = coverage_bars("Covers", counts, Box(0, 0, 1, 0.3), name_room=0.38, reading_room=0.28)
    pitch = min(0.15, 0.3 / len(program))
    for row, clause in enumerate(program):
        body, y = " and ".join(map(str, clause)) or "always", 0.9 - 2 * pitch * row
        marks.append(
            Label(0.02, y, f"{target}(X, Y){' if' * bool(clause)}", INK, 19, "start", True)
        )
        marks.append(
            Label(0.08, y - pitch, body, FOCUS if row == len(program) - 1 else INK, 19, "start")
        )
    return Panel("program", "The program", UNIT, marks, aspect=2.1)


def twins_panel(
    names: Sequence[str], values: Sequence[int], heads: Sequence[str], target: str
) -> Panel:
    rows = [("", *heads), *((n, str(v), str(v)) for n, v in zip(names, values, strict=True))]
    rows.append((f"{target.capitalize()}?", "yes", "no"))
    marks: list[Mark] = [Area(shapely.box(0, -len(rows), 1, 1 - len(rows)), FOCUS, 0.15)]
    for row, cells in enumerate(rows):
        is_bold = row in (0, len(rows) - 1)
        marks.append(Label(0.02, -row - 0.5, cells[0], INK, 17, "start", is_bold))
        marks += [
            Label(x, -row - 0.5, cells[j], INK, 17, bold=is_bold) for j, x in ((1, 0.66), (2, 0.89))
        ]
    return Panel(
        "twins", "Two pairs with the same row", Box(0, -len(rows), 1, 0), marks, aspect="free"
    )
