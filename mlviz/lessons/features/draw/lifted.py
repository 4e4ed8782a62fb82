"""Examples lifted onto a surface, and the flat plane that cuts it."""

import numpy as np
import shapely

from mlviz.data.plane import Plane
from mlviz.figures.camera import Camera
from mlviz.figures.scene import Area, Line, Mark
from mlviz.figures.theme import CLASS_COLORS, INK, MUTED
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.learners.columns import Matrix
from mlviz.lessons.features.compute.lifting import HALF_HEIGHT, Lifting
from mlviz.lessons.features.compute.square_planes import EDGE

REACH = (EDGE, EDGE, HALF_HEIGHT)
# Just inside the square, so that clipping keeps the outermost wires.
_TICKS = np.linspace(-EDGE, EDGE, 13) * 0.999
WIRES = shapely.MultiLineString(
    [[(t, -EDGE), (t, EDGE)] for t in _TICKS] + [[(-EDGE, t), (EDGE, t)] for t in _TICKS]
)
WIRE_STEP = 0.1


def lifted_marks(
    camera: Camera, plane: Plane, regions: Regions, lifting: Lifting, height: str
) -> list[Mark]:
    """From back to front: the floor, the class behind the cutting plane, the plane, the other."""
    frontier, cut = shapely.segmentize(borders(regions), WIRE_STEP), lifting.plane
    lifted, predicted = lifting.place(plane.points), lifting.model.predict(plane.points)
    size = 10 if len(lifted) <= 200 else 7

    def side(c: int) -> list[Mark]:
        wires = shapely.segmentize(WIRES.intersection(regions.get(c, shapely.Polygon())), WIRE_STEP)
        own = predicted == c
        return [
            Line(camera.drape(wires, lifting.place), CLASS_COLORS[c], 1, opacity=0.5),
            *camera.cloud(lifted[own], plane.classes[own], size),
        ]

    front = int(cut is None or cut[0] @ camera.axes[2] > 0)
    return [
        *_floor(camera, height),
        Line(camera.drape(frontier, _on_floor), INK, 1.5, "dash", 0.6),
        *side(1 - front),
        *([Area(camera.plane(*cut), MUTED, 0.33, INK, 1.2)] if cut else []),
        Line(camera.drape(frontier, lifting.place), INK, 3),
        *side(front),
    ]


def _on_floor(points: Matrix) -> Matrix:
    return np.column_stack([points, np.full(len(points), -HALF_HEIGHT)])


def _floor(camera: Camera, height: str) -> list[Mark]:
    """The original plane with its axes named, and an upright axis at its leftmost corner."""
    corners = _on_floor(EDGE * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]))
    right, _, out = camera.axes
    near_x, near_y = np.where(out[:2] > 0, 1.15, -1.15) * EDGE
    marks: list[Mark] = [
        Area(shapely.Polygon(camera.project(corners)), MUTED, 0.08, MUTED),
        camera.label((0, near_y, -HALF_HEIGHT), "x", size=18),
        camera.label((near_x, 0, -HALF_HEIGHT), "y", size=18),
    ]
    if height:
        foot = corners[(corners @ right).argmin()]
        top = foot * (1, 1, -1)
        marks.append(Line(camera.project([foot, top]), MUTED, 1.5))
        marks.append(camera.label(top, height, size=18, anchor="start", shift=(-8, 14)))
    return marks
