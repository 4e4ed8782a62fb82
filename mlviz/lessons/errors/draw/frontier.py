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

# Scores are rounded to far more than this, so one that equals the threshold comes out above it.
REACHES = 1e-14


def frontier_panel(
    plane: Plane, shown: Plane, grid: Matrix, threshold: float, sides: Sides
) -> Panel:
    """`shown` also has the examples that `plane` holds out."""
    halves = dict(enumerate(either_side(ACROSS, UP, grid - threshold + REACHES)))
    shapes = placed_in(plane.box, halves)
    marks: list[Mark] = [Area(shapes[1], sides.positive.color)] if 1 in shapes else []
    marks += [Line(borders(shapes), FOCUS, 2.5), *held_out_rings(plane), examples(shown)]
    return plane_panel("plane", "Where it raises an alarm", plane, marks)
