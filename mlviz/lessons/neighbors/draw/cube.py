"""The query and the examples on a cube, where Hamming distance is the number of edges walked."""

from collections.abc import Mapping, Sequence

from mlviz.data.box import Box
from mlviz.figures.bit_cube import CORNERS, EDGES
from mlviz.figures.planes import class_dots
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, MUTED, PAPER
from mlviz.figures.tiles import disc
from mlviz.learners.columns import Matrix

RADIUS = 0.135


def _corner(bits: str) -> Matrix:
    return CORNERS[int(bits, 2)]


def cube_panel(
    query: str, examples: Sequence[str], nearest: Sequence[str], answers: Mapping[str, int]
) -> Panel:
    """Corners are tinted by their `answers`, and a click on one makes it the query."""
    marks: list[Mark] = [Line(EDGES, MUTED, 1.5)]
    for end in nearest:
        marks.append(Line([_corner(end[:j] + query[j:]) for j in range(4)], FOCUS, 6))
    for bits, c in answers.items():
        (x, y), stored = _corner(bits), bits in examples
        disk = disc(RADIUS, (x, y))
        outline = FOCUS if bits == query else CLASS_COLORS[c]
        width = 5 if bits == query else 2.5 if stored else 0.5
        opacity, name = 0.45 if stored else 0.13, f"Query {bits}"
        marks += [
            Area(disk, PAPER, 1),
            Area(disk, CLASS_COLORS[c], opacity, outline, width, {"bits": bits}, name),
            Label(x, y, bits, size=19, bold=stored),
        ]
        if stored:
            beside, number = (x - 0.2, y + 0.15), str(examples.index(bits) + 1)
            marks += [
                *class_dots([beside], [c], 16),
                Label(*beside, number, size=18, shift=(-17, 0)),
            ]
    title = "Each edge flips one bit; color is 1-NN's answer"
    return Panel("cube", title, Box(-0.38, -0.2, 1.68, 1.66), marks)
