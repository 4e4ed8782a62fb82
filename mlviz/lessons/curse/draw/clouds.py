"""Examples from d dimensions drawn in a plane, with one distance kept exact."""

from typing import Any

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.planes import class_dots
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, numbered
from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import disc
from mlviz.lessons.curse.compute.closed_forms import grid_neighbors, shell_density
from mlviz.lessons.curse.compute.random_examples import Cloud, Faces, NearAndFar

BIN_WIDTH = 0.25
NAMED_AXES = 6


def square(reach: float) -> Box:
    return Box(-reach, -reach, reach, reach)


def _reach(cloud: Cloud, d: int) -> float:
    """Grows smoothly with d, unless a stray example needs more room."""
    return max(np.sqrt(d) + 3.2, 1.03 * cloud.distances.max())


def shell(cloud: Cloud, d: int, mean: float) -> Panel:
    marks: list[Mark] = [
        Dots(cloud.points, SAMPLE, size=4, opacity=0.75),
        Line(disc(mean), FOCUS, 2, "dash"),
        Line([(0, 0), (mean, 0)], FOCUS),
        Dots([0, 0], INK, "cross", 11),
        Label(0, 0, "center", size=17, shift=(0, -17)),
        Label(mean / 2, 0, f"{mean:.1f}", FOCUS, 20, bold=True, shift=(0, 14)),
    ]
    return Panel("shell", "Each at its true distance", square(_reach(cloud, d)), marks)


def shell_histogram(cloud: Cloud, d: int) -> Panel:
    reach = _reach(cloud, d)
    edges = np.arange(0, reach + BIN_WIDTH, BIN_WIDTH)
    heights = np.histogram(cloud.distances, edges, density=True)[0]
    top = max(0.95, 1.02 * heights.max())
    plot = Plot(
        Scale("Distance from the center", 0, reach, margins=(0, 0)),
        Scale("Density", 0, top, numbered([0, 0.2, 0.4, 0.6, 0.8]), margins=(0, 0)),
    )
    plot.bars(edges[:-1] + BIN_WIDTH / 2, heights, SAMPLE, 0.6, BIN_WIDTH)
    radii = np.linspace(0, reach, 400)
    plot.curve(radii, shell_density(radii, d), width=2.5)
    return plot.panel("distances", "Their distances")


def orange(cloud: Cloud, skin: float) -> Panel:
    in_skin = cloud.distances > 1 - skin
    marks: list[Mark] = [
        Area(disc(1) - disc(1 - skin), FOCUS, 0.15, MUTED),
        Dots(cloud.points[~in_skin], SAMPLE, size=4),
        Dots(cloud.points[in_skin], FOCUS, size=4),
    ]
    return Panel("orange", "Random spots, at their true depth", square(1.04), marks)


def faces(found: Faces) -> Panel:
    closer = found.to_face < found.to_neighbor
    marks: list[Mark] = [
        Line(square(0.5).polygon, INK, 1.5),
        Dots(found.points[~closer], SAMPLE, size=5),
        Dots(found.points[closer], FOCUS, "diamond", 5.5),
    ]
    return Panel("faces", "Each at its true distance from a face", square(0.52), marks)


def neighbors(found: NearAndFar) -> Panel:
    cloud = found.cloud
    near, far = cloud.distances.min(), cloud.distances.max()
    marks: list[Mark] = [
        *class_dots(cloud.points, found.classes, 4, opacity=0.8),
        Line(disc(far), MUTED, 1.5),
        Line(disc(near), FOCUS, 2),
        *class_dots([(0, 0)], [found.test_class], 13),
        Dots(cloud.points[cloud.distances.argmin()], FOCUS, size=16, hollow=True),
        Label(0, far, f"farthest {_digits(far)}", INK, 18, shift=(0, 11)),
        Label(0, -far, f"nearest {_digits(near)}", FOCUS, 18, bold=True, shift=(0, -11)),
    ]
    return Panel("neighbors", "Seen from one test example", square(1.14 * far), marks)


def _digits(distance: float) -> str:
    return np.format_float_positional(distance, precision=3, fractional=False, trim="-")


def grid_star(d: int) -> Panel:
    """The d axes fanned out in the plane, with a neighbor at both ends of each."""
    angles = np.linspace(0, 2 * np.pi, grid_neighbors(d), endpoint=False)
    ends: Any = np.column_stack([np.cos(angles), np.sin(angles)])
    marks: list[Mark] = [
        Line(np.stack([ends[:d], ends[d:]], axis=1), MUTED, min(1.5, 6 / d**0.6)),
        Dots(ends, SAMPLE, size=float(np.clip(400 / d, 4, 16))),
        Dots([0, 0], FOCUS, size=18),
    ]
    for place, (x, y) in enumerate(1.17 * ends if d <= NAMED_AXES else ()):
        marks.append(Label(x, y, f"{'+−'[place // d]}x{'₁₂₃₄₅₆'[place % d]}", size=18))
    return Panel("grid", "One step either way along each axis", square(1.28), marks)
