"""The Swiss roll with Isomap's links, in three dimensions and laid flat."""

from collections.abc import Sequence

import numpy as np
import shapely
from scipy.spatial.transform import Rotation

from mlviz.data.box import Box
from mlviz.data.patterns import Classes
from mlviz.figures.camera import Camera
from mlviz.figures.scene import Dots, Key, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, INK, MUTED
from mlviz.learners.columns import Matrix
from mlviz.lessons.manifolds.compute.swiss_roll import LENGTH, WIDTH, Unrolling

# Half the roll's size along each axis, less the corners that a round thing leaves empty.
ROLLED_REACH = np.array([12.5, 9.0, 14.0])
# The sheet tips toward the eye by this many degrees as it unrolls, so that it is not seen edge on.
TIP = 55
MAP_ASPECT = 0.85
TRUE_SHEET = shapely.box(-WIDTH / 2, -LENGTH / 2, WIDTH / 2, LENGTH / 2)
LEGEND = [
    Key("link", MUTED),
    Key("shortcut between layers", INK),
    Key("path along the links", FOCUS),
    Key("straight line", FOCUS, "dash"),
    Key("true sheet", INK, "dot"),
]


def roll_panel(
    unrolled: Unrolling,
    links: Classes,
    path: Sequence[int],
    turn: float,
    tilt: float,
    unroll: float,
) -> Panel:
    """As `unroll` goes from 0 to 1, each example glides straight to its place on the flat map."""
    points, placed = unrolled.roll.points.copy(), unrolled.map.placed
    points[placed] += unroll * (np.pad(unrolled.flat, ((0, 0), (0, 1))) - points[placed])
    points = Rotation.from_euler("x", TIP * unroll, degrees=True).apply(points)
    reach = np.maximum(ROLLED_REACH, np.abs(points).max(axis=0) * (1, 0, 1))
    camera = Camera(turn, tilt, (reach[0], reach[1], reach[2]))
    spots = camera.project(points)
    marks = [
        *_link_marks(unrolled, spots, links),
        *camera.cloud(points, unrolled.roll.classes, 8),
        *_path_marks(spots[path]),
        Line(spots[[path[0], path[-1]]], FOCUS, 3, "dash"),
    ]
    return camera.panel("roll", "In three dimensions", marks, knob="unroll")


def flat_panel(unrolled: Unrolling, links: Classes, path: Sequence[int]) -> Panel:
    """The map runs up the panel. A click on an example picks it."""
    placed = unrolled.map.placed
    spots = np.zeros((len(unrolled.roll.points), 2))
    spots[placed] = unrolled.flat[:, ::-1]
    marks = _link_marks(unrolled, spots, links[np.isin(links[:, 0], placed)])
    for c in np.unique(unrolled.roll.classes[placed]):
        own = placed[unrolled.roll.classes[placed] == c]
        picks = [{"end": example} for example in own.tolist()]
        marks.append(Dots(spots[own], CLASS_COLORS[c], CLASS_SHAPES[c], 6.5, picks=picks))
    marks += [Line(TRUE_SHEET, INK, 1.5, "dot"), *_path_marks(spots[path])]
    half = 1.03 * max(
        0.55 * LENGTH, np.abs(spots[:, 1]).max(), np.abs(spots[:, 0]).max() / MAP_ASPECT
    )
    box = Box(-MAP_ASPECT * half, -half, MAP_ASPECT * half, half)
    return Panel("flat", "Isomap's flat map", box, marks, caption="click an example", knob="k")


def _link_marks(unrolled: Unrolling, spots: Matrix, links: Classes) -> list[Mark]:
    shortcut = unrolled.roll.jumps_a_layer(links)
    return [
        Line(spots[links[~shortcut]], MUTED, 0.7, opacity=0.55),
        Line(spots[links[shortcut]], INK, 1.4, opacity=0.8),
    ]


def _path_marks(spots: Matrix) -> list[Mark]:
    return [Line(spots, FOCUS, 4), Dots(spots[[0, -1]], FOCUS, size=13)]
