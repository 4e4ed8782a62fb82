"""A line with its strip, support vectors with their weights, and examples lifted into space."""

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.camera import EDGES, Camera
from mlviz.figures.planes import ring_size
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale
from mlviz.figures.scene import Area, Dots, Key, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, GRID, INK, MUTED
from mlviz.geometry.lattice import either_side
from mlviz.geometry.regions import borders, placed_in
from mlviz.geometry.strips import between, level
from mlviz.learners.columns import Ints, Matrix
from mlviz.lessons.svm.compute import Machine

SUPPORT = Key("support vector", INK, "ring")
EDGE = Key("edge of the margin", INK, "dash")
TICKS = np.linspace(0, 1, 129)
RING_SIZES = 5
MOST_BARS = 60


def strip_marks(box: Box, w: Matrix, b: float, half: float, color: str = INK) -> list[Mark]:
    """The classes' sides, and between them an untinted strip out to scores of ±`half`."""
    sides = between(box, w, b, -np.inf, -half), between(box, w, b, half, np.inf)
    edges = shapely.GeometryCollection([level(box, w, b, score) for score in (-half, half)])
    return [
        *map(Area, sides, CLASS_COLORS),
        Line(edges, color, 1.6, "dash"),
        Line(level(box, w, b), color, 3),
    ]


def rings(plane: Plane, rows: np.ndarray, color: str = INK) -> Dots:
    return Dots(plane.points[rows], color, size=ring_size(len(plane.points)) + 3, hollow=True)


def curved_marks(box: Box, scores: Matrix) -> list[Mark]:
    """`strip_marks` for scores on a grid."""

    def cut_at(score: float) -> dict[int, shapely.Geometry]:
        return placed_in(box, dict(enumerate(either_side(TICKS, TICKS, scores - score))))

    low, middle, high = map(cut_at, (-1, 0, 1))
    return [
        *(Area(cut[c], CLASS_COLORS[c]) for c, cut in enumerate((low, high)) if c in cut),
        Line(shapely.GeometryCollection([borders(low), borders(high)]), INK, 1.3, "dash"),
        Line(borders(middle), INK, 3),
    ]


def weighted_rings(plane: Plane, machine: Machine) -> list[Mark]:
    """The heavier a support vector, the larger its ring."""
    steps = np.ceil(RING_SIZES * np.sqrt(machine.weights / machine.weights.max()))
    least = ring_size(len(plane.points), 2) - 3
    return [
        Dots(plane.points[steps == step], INK, size=least + 3 * step, hollow=True)
        for step in np.unique(steps[steps > 0]).tolist()
    ]


def weights_panel(weights: Matrix, classes: Ints, cost: float, picked: int) -> Panel:
    """Given from the heaviest down."""
    places, is_capped = np.arange(1, len(weights) + 1), weights[0] > 0.6 * cost
    ends = {1: "1", len(weights): str(len(weights))}
    across = Scale("Support vectors, heaviest first", 0.5, len(weights) + 0.5, ends)
    plot = Plot(across, Scale("Weight", 0, 1.12 * (cost if is_capped else weights[0])))
    for c in (0, 1):
        plot.bars(places[classes == c], weights[classes == c], CLASS_COLORS[c])
    if is_capped:
        plot.level(cost, "the most there can be: C")
    if len(weights) <= MOST_BARS:
        picks = [{"picked": place * (place != picked)} for place in places.tolist()]
        names = [f"Support vector {place}" for place in places]
        plot.columns(places, picks, names, picked - 1)
    return plot.panel("weights", "Each one's weight")


def space_panel(
    camera: Camera, points: Matrix, classes: Ints, normal: Matrix, offset: float
) -> Panel:
    """`points` and the plane are measured from the middle of the camera's block."""
    reach = np.array(camera.reach)
    # Each axis is named by an edge on the block's outline: the lowest, or the furthest right.
    middles = EDGES.mean(axis=1) * reach
    names = {}
    for j, name in enumerate(("x²", "y²", "√2 xy")):
        own = middles[middles[:, j] == 0]
        outward = own @ (camera.axes[0] if j == 2 else -camera.axes[1])
        names[name] = own[outward.argmax()] * (1.3, 1.3, 1)
    marks = [
        Line(camera.project(EDGES * reach), GRID, 1.5),
        Area(camera.plane(normal, offset), MUTED, 0.25),
        *camera.cloud(points, classes, 9),
        Line(shapely.boundary(camera.plane(normal, offset).buffer(1e-6)), INK, 2.5),
        *(camera.label(spot, name, size=18) for name, spot in names.items()),
    ]
    return camera.panel("space", "The same examples, lifted", marks)


def pin(spot: Matrix) -> Dots:
    return Dots([spot], FOCUS, size=34, hollow=True)
