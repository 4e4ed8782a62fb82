"""A search for the nearest example, drawn on the plane as it stood after some of its steps."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Dots, Key, Line, Mark
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import rulings
from mlviz.geometry.voronoi import ball
from mlviz.learners.neighbors.search.hash_grid import HashGrid
from mlviz.learners.neighbors.search.kd_tree import KDTree, Node
from mlviz.learners.neighbors.search.trace import Point, Search, Step

OPENED, SKIPPED = 0.3, 0.34
MEASURED_KEY = Key("measured", INK, "ring")


def _cells(corners: Sequence[tuple[Point, Point]], box: Box) -> shapely.Geometry:
    edges = np.clip(np.reshape(corners, (-1, 2, 2)), box[:2], box[2:]).reshape(-1, 4)
    return shapely.geometrycollections(shapely.box(*edges.T))


def _node_cells(nodes: Sequence[Node], box: Box) -> shapely.Geometry:
    return _cells([(node.low, node.high) for node in nodes], box)


def _cut(node: Node, box: Box) -> Any:
    ends = np.clip([node.low, node.high], box[:2], box[2:])
    ends[:, node.feature] = node.threshold
    return ends


def _cuts(splits: Sequence[Node], box: Box) -> list[Mark]:
    """Earlier cuts are heavier, so that the tree's levels show on the plane."""
    return [
        Line([_cut(node, box) for node in splits if node.depth == depth], INK, 3.4 * 0.68**depth)
        for depth in sorted({node.depth for node in splits})
    ]


def _outline(shape: shapely.Geometry) -> Line:
    return Line(shape, FOCUS, 4)


def building_marks(splits: Sequence[Node], newest: Node | None, box: Box) -> list[Mark]:
    if newest is None:
        return _cuts(splits, box)
    tint = Area(_node_cells([newest], box), FOCUS, 0.12)
    return [tint, *_cuts(splits, box), Line(_cut(newest, box), FOCUS, 5)]


def tree_marks(tree: KDTree, steps: Sequence[Step], now: Step | None, box: Box) -> list[Mark]:
    opened, pruned = ([s.place for s in steps if s.action == a] for a in ("measure", "prune"))
    return [
        Area(_node_cells(opened, box), SAMPLE, OPENED),
        Area(_node_cells(pruned, box), MUTED, SKIPPED),
        *_cuts(tree.splits, box),
        *([_outline(_node_cells([now.place], box))] if now else []),
    ]


def beyond_examples(grid: HashGrid, box: Box) -> shapely.Geometry:
    """The squares outside the block that holds every example. No search opens them."""
    block = shapely.box(*grid.corners(grid.first)[0], *grid.corners(grid.last)[1])
    return box.polygon.difference(block.buffer(1e-9, join_style="mitre"))


def grid_marks(grid: HashGrid, steps: Sequence[Step], now: Step | None, box: Box) -> list[Mark]:
    xs, ys = (np.arange(0, end, grid.width)[1:] for end in (box.x_max, box.y_max))
    return [
        Area(_cells([grid.corners(step.place) for step in steps], box), SAMPLE, OPENED),
        Area(beyond_examples(grid, box), MUTED, SKIPPED),
        Line(rulings(box, xs, ys), INK, 1),
        *([_outline(_cells([grid.corners(now.place)], box))] if now else []),
    ]


def walk_marks(
    points: Any,
    cells: Sequence[shapely.Geometry],
    walls: shapely.Geometry,
    steps: Sequence[Step],
    now: Step | None,
) -> list[Mark]:
    path = list(dict.fromkeys(step.place for step in steps))
    return [
        Area(shapely.GeometryCollection([cells[example] for example in path]), SAMPLE, OPENED),
        Line(walls, MUTED, 1.2),
        *([_outline(cells[now.place])] if now else []),
        Line([points[list(pair)] for pair in pairwise(path)], INK, 3.5),
    ]


def measuring_marks(search: Search, steps: Sequence[Step], now: Step | None) -> list[Mark]:
    """Rings the examples measured so far. Anything nearer than the best is inside the circle."""
    if not steps or not steps[-1].tied:
        return []
    query, last = np.array(search.query), steps[-1]
    measured = np.array([search.points[e] for e in list(search.distances)[: last.computed]])
    before = steps[-2].computed if len(steps) > 1 else 0
    nearest = [search.points[example] for example in last.tied]
    size = 20 if len(search.points) <= 100 else 13
    return [
        # Unfilled, since pink over a visited cell makes the gray of a pruned one.
        Line(ball(query, last.radius, "euclidean"), FOCUS, 2.5),
        Line([(query, point) for point in measured[before:]] if now else [], INK, 1.2, "dot"),
        Line([query, nearest[0]], FOCUS, 3),
        Dots(measured, INK, size=size, hollow=True),
        Dots(nearest, FOCUS, size=size + 2),
    ]
