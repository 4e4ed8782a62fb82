"""Where on the plane the scores reach the threshold."""

from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, held_out_rings, plane_panel
from mlviz.figures.scene import Area, Line, Mark, Panel
from mlviz.figures.theme import FOCUS
from mlviz.geometry.lattice import either_side
from mlviz.geometry.regions import borders, placed_in
from mlviz.learners.columns import Matrix
from mlviz.lessons.errors.compute.held_out import ACROSS, UP
from mlviz.lessons.errors.draw.sides import Sides


def frontier_panel(
    plane: Plane, shown: Plane, grid: Matrix, threshold: float, sides: Sides
) -> Panel:
    """`shown` also has the examples that `plane` holds out."""
    # Scores may come in steps, and the line is to run midway between two of them.
    reaches = grid >= threshold
    level = (grid.max(where=~reaches, initial=-1) + grid.min(where=reaches, initial=2)) / 2
    halves = dict(enumerate(either_side(ACROSS, UP, grid - level)))
    shapes = placed_in(plane.box, halves)
    marks: list[Mark] = [Area(shapes[1], sides.positive.color)] if 1 in shapes else []
    marks += [Line(borders(shapes), FOCUS, 2.5), *held_out_rings(plane), examples(shown)]
    return plane_panel("plane", "Where it raises an alarm", plane, marks)
