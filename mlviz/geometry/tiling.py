"""The box cut into tiles, each with the same nearest points throughout.

A tile is a Voronoi cell, or tied ground: under Manhattan and Chebyshev distance, a whole area can
be equally near several points.
"""

from dataclasses import dataclass
from math import inf
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import Box, areas_only, valid
from mlviz.errors import InputError
from mlviz.geometry.lattice import Regions
from mlviz.geometry.voronoi import (
    WARPS,
    Shapes,
    clip,
    diagonals,
    distinct,
    euclidean_cells,
    manhattan_cells,
)
from mlviz.learners.columns import Matrix

# As a share of the box. Whatever is thinner than this was left by rounding.
HAIR = 1e-8
BATCH_CELLS = 200
TOO_MANY_TIES = (
    "So many examples lie in a line that, by this distance, they tie on over {:,} patches. "
    "Use the Euclidean distance, or fewer examples."
)


@dataclass(frozen=True, eq=False)
class Tiling:
    box: Box
    tiles: Shapes
    # For each tile, a spot that has the same nearest points.
    spots: Matrix
    tied: NDArray[np.bool_]

    @classmethod
    def of(cls, points: Matrix, box: Box, metric: str, most_ties: float = inf) -> Self:
        """One cell for each distinct point, and then the tied ground."""
        sites, owner, frame = _shrunk(points, box)
        if metric == "euclidean":
            cells, ties = clip(euclidean_cells(sites, frame), frame), np.empty(0, dtype=object)
        else:
            warp = WARPS[metric]
            cells = _trimmed(manhattan_cells(sites, frame, warp, "nobody"))
            rows = _rivals_on_a_diagonal(sites @ warp, np.arange(len(sites)))
            ties = _tied_ground(sites, frame, warp, rows, most_ties)
        tiles = _enlarged(np.r_[cells, ties], box)
        own = points[np.unique(owner, return_index=True)[1]]
        spots = np.vstack([own, _spots_in(tiles[len(cells) :])])
        return cls(box, tiles, spots, np.arange(len(tiles)) >= len(cells))

    @classmethod
    def contested(
        cls, points: Matrix, labels: NDArray[Any], box: Box, metric: str, most_ties: float = inf
    ) -> Self:
        """Far quicker, but sure to hold only the ground on which unlike points tie."""
        ties = np.empty(0, dtype=object)
        if metric in WARPS:
            sites, owner, frame = _shrunk(points, box)
            warp = WARPS[metric]
            rows = np.unique(owner[_rivals_on_a_diagonal(sites[owner] @ warp, labels)])
            ties = _enlarged(_tied_ground(sites, frame, warp, rows, most_ties), box)
        return cls(box, ties, _spots_in(ties), np.ones(len(ties), dtype=bool))

    def merged(self, labels: NDArray[Any]) -> Regions:
        """Each label's tiles as one shape. They are grown by a hair, to leave no cracks."""
        box, unit = self.box, self.box.size.max()
        tiles = shapely.transform(self.tiles, lambda xy: (xy - box.corner) / unit)
        tiles = shapely.buffer(tiles, 2 * HAIR, join_style="mitre")
        frame, shapes = shapely.box(0, 0, *box.size / unit), {}
        for label in np.unique(labels).tolist():
            shape = areas_only(shapely.union_all(tiles[labels == label]).intersection(frame))
            if shape.area > 0:
                shapes[label] = valid(_enlarged(shape, box))
        return shapes


def _shrunk(points: Matrix, box: Box) -> tuple[Matrix, NDArray[np.intp], shapely.Polygon]:
    """The distinct points, which of them each row is, and the box, with a longer side of 1."""
    unit = box.size.max()
    return *distinct((points - box.corner) / unit), shapely.box(0, 0, *box.size / unit)


def _enlarged(shapes: Any, box: Box) -> Any:
    return shapely.transform(shapes, lambda xy: box.corner + xy * box.size.max())


def _rivals_on_a_diagonal(sites: Matrix, labels: NDArray[Any]) -> NDArray[np.intp]:
    """The sites that share a diagonal with one of another label. Only such can tie over an area."""
    shares = np.zeros(len(sites), dtype=bool)
    for heights in diagonals(sites).T:
        _, first, line = np.unique(heights, return_index=True, return_inverse=True)
        shares |= np.isin(line, line[labels != labels[first[line]]])
    return np.flatnonzero(shares)


def _tied_ground(
    sites: Matrix, frame: shapely.Polygon, warp: Matrix, rows: NDArray[np.intp], most: float
) -> Shapes:
    """What changes hands among these sites when ties are settled one way and then the other."""
    first, second = (manhattan_cells(sites, frame, warp, way, rows) for way in ("upright", "level"))
    changed = ~shapely.equals_exact(first, second, 0)
    first, second, heights = first[changed], second[changed], diagonals(sites @ warp)[rows[changed]]
    tree, pairs = shapely.STRtree(second), []
    # Any two sites on a bare diagonal have a patch of their own, so count before cutting them.
    for batch in np.array_split(np.arange(len(first)), 1 + len(first) // BATCH_CELLS):
        own, other = tree.query(first[batch])
        on_one_diagonal = (heights[batch[own]] == heights[other]).sum(axis=1) == 1
        own, other = batch[own[on_one_diagonal]], other[on_one_diagonal]
        pairs.append(np.array([own, other])[:, shapely.intersects(first[own], second[other])])
        if sum(found.shape[1] for found in pairs) > most:
            raise InputError(TOO_MANY_TIES.format(most))
    own, other = np.hstack(pairs)
    shared = shapely.intersection(first[own], second[other])
    shared = _trimmed(shapely.get_parts(shared[shapely.area(shared) > HAIR**2]))
    return shared[~shapely.is_empty(shared)]


def _trimmed(shapes: Shapes) -> Shapes:
    """Without the slivers and spikes that rounding leaves."""
    return shapely.buffer(shapes, -HAIR, join_style="mitre")


def _spots_in(tiles: Shapes) -> Matrix:
    return shapely.get_coordinates(shapely.point_on_surface(tiles))
