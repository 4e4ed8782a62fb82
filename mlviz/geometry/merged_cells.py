"""Each class's Voronoi cells as one shape, traced from the Delaunay triangles without the cells.

A cell's corners are the centers of its site's triangles. So a class's outline runs from center to
center, across every side that joins one of its sites to another class's.
"""

from collections import defaultdict

import numpy as np
import shapely

from mlviz.data.box import Box, areas_only, valid
from mlviz.geometry.lattice import Regions
from mlviz.geometry.voronoi import Shapes, distinct, nudged
from mlviz.learners.columns import Ints, Matrix

# Four far sites of no class close every cell, and own nothing in the unit square.
FAR_SITES, NO_CLASS = np.array([[4.0, 4.0], [-4.0, 4.0], [-4.0, -4.0], [4.0, -4.0]]), -1


def merged_cells(points: Matrix, classes: Ints, box: Box) -> Regions:
    """Tiles the unit square, which stands for the box. Of points on one spot, the first counts."""
    sites, owner = distinct(box.to_unit(points))
    firsts = np.empty(len(sites), dtype=np.intp)
    firsts[owner[::-1]] = classes[::-1]
    sides = box.size / box.size.max()
    sites *= sides
    spots = np.concatenate([nudged(sites), FAR_SITES * (1 + np.abs(sites).max())])
    classes = np.concatenate([firsts, [NO_CLASS] * len(FAR_SITES)])
    triangles = _triangles(spots)
    first, second, third = classes[triangles.T]
    triangles = triangles[(first != second) | (first != third)]
    centers = _centers(spots, triangles) / sides
    shapes = {}
    for c, loops in sorted(_loops(triangles.tolist(), classes.tolist()).items()):
        ring = [number for number, loop in enumerate(loops) for _ in loop]
        corners = centers.take([triangle for loop in loops for triangle in loop], axis=0)
        shape = valid(_enclosed(shapely.linearrings(corners, indices=ring)))
        # This quick clip is unsure only of edges on the square's sides, and nudged sites make none.
        shapes[c] = areas_only(shapely.clip_by_rect(shape, 0, 0, 1, 1))
    return shapes


def _triangles(spots: Matrix) -> Ints:
    """Triangles x 3 rows of `spots`, counterclockwise."""
    # A third coordinate rides along, and tells which spot each corner is.
    line = shapely.linestrings(np.column_stack([spots, np.arange(len(spots))]))
    rings = shapely.get_coordinates(shapely.delaunay_triangles(line), include_z=True)
    return rings[:, 2].astype(np.intp).reshape(-1, 4)[:, :3]


def _centers(spots: Matrix, triangles: Ints) -> Matrix:
    """Of the circles through the triangles' corners."""
    a, b, c = (spots[:, 0] + 1j * spots[:, 1])[triangles.T]
    b, c = b - a, c - a
    centers = a + b * c * (b - c).conj() / (2j * (b.conj() * c).imag)
    return centers.view(float).reshape(-1, 2)


def _loops(triangles: list[list[int]], classes: list[int]) -> dict[int, list[list[int]]]:
    """For each class, the triangles along each of its outlines, with the class on the left."""
    # For a side (own site, other site): the triangle that it leads into, and the side out of that.
    ahead = {}
    for triangle, (a, b, c) in enumerate(triangles):
        for own, other, third in ((a, b, c), (b, c, a), (c, a, b)):
            if NO_CLASS != classes[own] != classes[other]:
                out = (third, other) if classes[third] == classes[own] else (own, third)
                ahead[own, other] = triangle, out
    loops = defaultdict(list)
    for side in list(ahead):
        loop = []
        while side in ahead:
            triangle, side = ahead.pop(side)
            loop.append(triangle)
        if loop:
            loops[classes[side[0]]].append(loop)
    return loops


def _enclosed(rings: Shapes) -> shapely.Geometry:
    """What lies to the left of rings that do not cross."""
    outer = shapely.is_ccw(rings)
    shells, holes = rings[outer], rings[~outer]
    pieces = shapely.polygons(shells)
    if holes.size:
        around = shapely.contains(pieces, shapely.get_point(holes, 0)[:, None])
        owners = np.where(around, shapely.area(pieces), np.inf).argmin(axis=1)
        for piece in set(owners.tolist()):
            pieces[piece] = shapely.polygons(shells[piece], holes[owners == piece])
    return shapely.multipolygons(pieces)
