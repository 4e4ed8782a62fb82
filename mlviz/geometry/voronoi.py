"""Voronoi cells: the part of the box that is nearer to one point than to any other."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mlviz.data.box import NOTHING, Box, areas_only
from mlviz.errors import InputError
from mlviz.geometry.staircases import cells_among
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.distance import METRICS, check_choice

Shapes = NDArray[np.object_]
# Chebyshev distance is Manhattan distance, turned by 45 degrees.
TURN = np.array([[0.5, 0.5], [0.5, -0.5]])
WARPS = {"manhattan": np.eye(2), "chebyshev": TURN}
# Manhattan cells have level, upright and diagonal edges only. With sites on a binary grid, this
# share of the box apart, their corners are worked out without any rounding.
GRID = 2.0**-34
# Tied ground goes to the site with the smallest upright gap, the smallest level one, or to none.
CEDES = {"upright": (False, True), "level": (True, False), "nobody": (True, True)}
# Enough for most cells.
FIRST_RIVALS = 24
# A long, thin cell needs every rival. Taking this many at a time bounds the memory.
BATCH_RIVALS = 100_000
# A tiny fixed nudge of each site, as a share of the box, that keeps four from sharing a circle.
NUDGE = 1e-10


def voronoi_cells(points: Any, bounds: Any, metric: str = "euclidean") -> list[shapely.Polygon]:
    """One polygon per point, in order, clipped to `bounds` = (x_min, y_min, x_max, y_max).

    `points` is n x 2. Duplicates share a cell. `metric` is "euclidean", "manhattan" or "chebyshev".
    Under the last two, whole areas can be equally near several points: one of them gets each.

    >>> [round(cell.area, 6) for cell in voronoi_cells([[0, 0], [2, 0]], (0, 0, 4, 1))]
    [1.0, 3.0]
    """
    box = Box.of(bounds)
    points = np.asarray(points, dtype=float)
    check_choice("The metric", metric, METRICS)
    if points.size == 0:
        return []
    if points.ndim != 2 or points.shape[1] != 2 or not np.isfinite(points).all():
        raise InputError("The points must be pairs of finite numbers.")
    # Far from the origin, rounding would swallow whole cells.
    unit = box.size.max()
    sites, owner = distinct((points - box.corner) / unit)
    frame = shapely.box(0, 0, *box.size / unit)
    if metric == "euclidean":
        cells = clip(euclidean_cells(sites, frame), frame)
    else:
        cells = manhattan_cells(sites, frame, WARPS[metric])
    return list(shapely.transform(cells, lambda xy: box.corner + xy * unit)[owner])


def distinct(points: Matrix) -> tuple[Matrix, NDArray[np.intp]]:
    """The different points, and which of them each row is."""
    rounded = points.round(9)
    _, first, owner = np.unique(
        rounded[:, 0] + 1j * rounded[:, 1], return_index=True, return_inverse=True
    )
    return points[first], owner


def euclidean_cells(sites: Matrix, frame: shapely.Polygon) -> Shapes:
    """The cells of distinct sites. They cover the frame and run on past it."""
    if len(sites) == 1:
        return np.array([frame])
    # Only its vertices count, and one line is far quicker to make than many points.
    line = shapely.linestrings(nudged(sites))
    return shapely.get_parts(shapely.voronoi_polygons(line, extend_to=frame, ordered=True))


def nudged(sites: Matrix) -> Matrix:
    """On a grid, the rounded corners of four cells that meet in a point can cross each other."""
    return sites + np.random.default_rng(0).uniform(-NUDGE, NUDGE, sites.shape)


def clip(cells: Shapes, frame: shapely.Polygon) -> Shapes:
    return np.array([areas_only(cell) for cell in shapely.intersection(cells, frame)])


def manhattan_cells(
    sites: Matrix,
    frame: shapely.Polygon,
    warp: Matrix,
    ties: str = "upright",
    only: NDArray[np.intp] | None = None,
) -> Shapes:
    """Works out each cell among a few near rivals, and among more while any other could matter.

    Sites on one diagonal tie over whole areas, and `ties` says which of CEDES settles those.
    `only` picks the sites whose cells are wanted.
    """
    wanted = np.arange(len(sites)) if only is None else only
    sites = diagonals(sites @ warp) @ TURN
    frame = shapely.transform(frame, lambda xy: (np.ceil(xy / GRID) * GRID) @ warp)
    shapely.prepare(frame)
    far = 10 * np.ceil(1 + np.abs(sites).max())
    cells = np.full(len(sites), frame, dtype=object)
    tree = cKDTree(sites)

    def improve(rows: NDArray[np.intp], count: int) -> NDArray[np.intp]:
        """Works out these cells among `count` rivals, and returns those that need more."""
        gaps, rivals = tree.query(sites[rows], k=count, p=1)
        found = cells_among(sites[rows], sites[rivals], far, CEDES[ties])
        over = ~shapely.covers(frame, found)
        found[over] = [_largest_piece(cell) for cell in shapely.intersection(found[over], frame)]
        cells[rows] = found
        corners, cell = shapely.get_coordinates(found, return_index=True)
        reach = np.abs(corners - sites[rows[cell]]).sum(axis=1)
        # No rival beyond twice the farthest corner can win anything.
        return rows[np.unique(cell[2 * reach >= gaps[cell, -1]])]

    unfinished, count = wanted, 1
    while unfinished.size and count < len(sites):
        count = min(max(6 * count, FIRST_RIVALS), len(sites))
        batches = np.array_split(unfinished, 1 + len(unfinished) * count // BATCH_RIVALS)
        unfinished = np.concatenate([improve(batch, count) for batch in batches])
    return shapely.transform(cells[wanted], lambda xy: xy @ np.linalg.inv(warp))


def diagonals(sites: Matrix) -> Matrix:
    """x + y and x - y, on the grid. Those that differ by rounding alone come out the same."""
    heights = sites @ (2 * TURN)
    for column in heights.T:
        order = column.argsort()
        starts = np.diff(column[order], prepend=-np.inf) > GRID
        column[order] = column[order][starts][starts.cumsum() - 1]
    return np.round(heights / GRID) * GRID


def _largest_piece(shape: shapely.Geometry) -> shapely.Polygon:
    if isinstance(shape, shapely.Polygon):
        return shape
    return max(shapely.get_parts(areas_only(shape)), key=shapely.area, default=NOTHING)


def ball(center: Matrix, radius: float, metric: str) -> shapely.Polygon:
    """Every point within `radius` of the center: a disk, a diamond or a square."""
    angles = np.linspace(0, 2 * np.pi, 64, endpoint=False)
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    lengths = np.linalg.norm(directions, METRICS[metric], axis=1, keepdims=True)
    return shapely.Polygon(center + radius * directions / lengths)


def on_frontier(cells: Shapes, labels: NDArray[Any]) -> NDArray[np.bool_]:
    """Which cells touch one with another label."""
    touch = 1e-7 * np.ptp(shapely.total_bounds(cells).reshape(2, 2), axis=0).max()
    corners, cell = shapely.get_coordinates(cells, return_index=True)
    touching = np.zeros(len(cells), dtype=bool)
    for label in np.unique(labels):
        own = labels == label
        # Most share a corner. That is far quicker to find, above all for long, slanting cells.
        gaps, _ = cKDTree(corners[~own[cell]]).query(corners[own[cell]], distance_upper_bound=touch)
        touching[cell[own[cell]][gaps < touch]] = True
        rest = np.flatnonzero(own & ~touching)
        found, _ = shapely.STRtree(cells[~own]).query(cells[rest], "dwithin", distance=touch)
        touching[rest[found]] = True
    return touching
