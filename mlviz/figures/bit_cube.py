"""Three bits as the corners of a cube, where Hamming distance is the number of edges walked."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
import shapely

from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, MUTED, PAPER
from mlviz.geometry.box import Box
from mlviz.learners.columns import Matrix

# Where each bit moves a corner.
DIRECTIONS = np.array([[1, 0], [0, 1], [0.48, 0.38]])
RADIUS = 0.135


def _corner(bits: str) -> Matrix:
    return np.array(list(bits), dtype=float) @ DIRECTIONS


def cube_panel(
    setting: str,
    query: str,
    examples: Sequence[str],
    nearest: Sequence[str],
    answers: Mapping[str, int],
) -> Panel:
    """Corners are tinted by their `answers`, and a click on one makes it the query."""
    edges = [
        [_corner(a), _corner(b)]
        for a, b in combinations(answers, 2)
        if sum(p != q for p, q in zip(a, b, strict=True)) == 1
    ]
    marks: list[Mark] = [Line(edges, MUTED, 1.5)]
    for end in nearest:
        marks.append(Line([_corner(end[:j] + query[j:]) for j in range(4)], FOCUS, 6))
    for bits, c in answers.items():
        (x, y), stored = _corner(bits), bits in examples
        disk = shapely.Point(x, y).buffer(RADIUS)
        outline = FOCUS if bits == query else CLASS_COLORS[c]
        width = 5 if bits == query else 2.5 if stored else 0.5
        marks += [
            Area(disk, PAPER, 1),
            Area(
                disk,
                CLASS_COLORS[c],
                0.45 if stored else 0.13,
                outline,
                width,
                {setting: bits},
                f"Query {bits}",
            ),
            Label(x, y, bits, size=19, bold=stored),
        ]
        if stored:
            marks.append(Dots([(x - 0.2, y + 0.15)], CLASS_COLORS[c], CLASS_SHAPES[c], 16))
            marks.append(
                Label(x - 0.2, y + 0.15, str(examples.index(bits) + 1), size=18, shift=(-17, 0))
            )
    return Panel(
        "cube",
        "Each edge flips one bit; color is 1-NN's answer",
        Box(-0.38, -0.2, 1.68, 1.66),
        marks,
    )
