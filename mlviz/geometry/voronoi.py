"""Voronoi cells: the part of the box that is nearer to one point than to any other."""

from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.spatial import cKDTree

from mlviz.data.box import NOTHING, Box, areas_only
from mlviz.errors import InputError
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.distance import METRICS, check_choice

Shapes = NDArray[np.object_]
# Chebyshev distance is Manhattan distance, turned by 45 degrees.
TURN = np.array([[0.5, 0.5], [0.5, -0.5]])
WARPS = {"manhattan": np.eye(2), "chebyshev": TURN}
# Manhattan cells have level, upright and diagonal edges only. With sites on a binary grid, this
# share of the box apart, their corners are worked out without any rounding.
GRID = 2.0**-34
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
    # On a grid, the rounded corners of four cells that meet in a point can cross each other.
    nudged = sites + np.random.default_rng(0).uniform(-NUDGE, NUDGE, sites.shape)
    diagram = shapely.voronoi_polygons(shapely.multipoints(nudged), extend_to=frame, ordered=True)
    return shapely.get_parts(diagram)


def clip(cells: Shapes, frame: shapely.Polygon) -> Shapes:
    return np.array([areas_only(cell) for cell in shapely.intersection(cells, frame)])


def manhattan_cells(
    sites: Matrix,
    frame: shapely.Polygon,
    warp: Matrix,
    upright: bool = True,
    only: NDArray[np.intp] | None = None,
) -> Shapes:
    """Starts each cell as the whole frame, and cuts away what each rival wins, nearest first.

    Sites on one diagonal tie over whole areas. Such an area goes to the site with the smallest
    upright gap, or else with the smallest level one. `only` picks the sites whose cells are wanted.
    """
    wanted = np.arange(len(sites)) if only is None else only
    sites = diagonals(sites @ warp) @ TURN
    frame = shapely.transform(frame, lambda xy: (np.ceil(xy / GRID) * GRID) @ warp)
    far = 10 * np.ceil(1 + np.abs(sites).max())
    cells = np.full(len(sites), frame, dtype=object)
    tree = cKDTree(sites)
    unfinished, rank = wanted, 1
    while unfinished.size and rank < len(sites):
        count = min(2 * rank + 6, len(sites))
        gaps, rivals = tree.query(sites[unfinished], k=count, p=1)
        # Rivals as far as the last round's last may come in another order now: try them again.
        first = max(1, (gaps < gaps[:, [rank - 1]]).sum(axis=1).min())
        corners, cell, reach = _corners(cells[unfinished], sites[unfinished])
        for rival in rivals.T[first:]:
            # A cell is star-shaped, and a rival that wins none of its corners wins none of it.
            lost = np.abs(corners - sites[rival[cell]]).sum(axis=1) <= reach
            if lost.any():
                hit = np.unique(cell[lost])
                own = unfinished[hit]
                sides = _side(sites[own], sites[rival[hit]], far, upright)
                cells[own] = shapely.intersection(cells[own], sides)
                corners, cell, reach = _corners(cells[unfinished], sites[unfinished])
        # No rival beyond twice the farthest corner can win anything.
        unfinished = unfinished[np.unique(cell[2 * reach >= gaps[cell, -1]])]
        rank = count
    cells = np.array([_largest_piece(cell) for cell in cells[wanted]], dtype=object)
    return shapely.transform(cells, lambda xy: xy @ np.linalg.inv(warp))


def _corners(cells: Shapes, sites: Matrix) -> tuple[Matrix, NDArray[np.intp], Matrix]:
    """The cells' corners, whose each is, and how far it is from that cell's site."""
    corners, cell = shapely.get_coordinates(cells, return_index=True)
    return corners, cell, np.abs(corners - sites[cell]).sum(axis=1)


def diagonals(sites: Matrix) -> Matrix:
    """x + y and x - y, on the grid. Those that differ by rounding alone come out the same."""
    heights = sites @ (2 * TURN)
    for column in heights.T:
        order = column.argsort()
        starts = np.diff(column[order], prepend=-np.inf) > GRID
        column[order] = column[order][starts][starts.cumsum() - 1]
    return np.round(heights / GRID) * GRID


def _side(sites: Matrix, rivals: Matrix, far: float, ties_upright: bool) -> Shapes:
    """Each site's side of its Manhattan bisector: a diagonal between two parallel rays."""
    step = rivals - sites
    long, short = np.abs(step).max(axis=1), np.abs(step).min(axis=1)
    # Worked out for a rival to the right and a little above, then mirrored into place.
    near, away, wall = (long - short) / 2, (long + short) / 2, np.full(len(step), far)
    along = np.column_stack([away, away, near, near, -wall, -wall])
    across = np.column_stack([-wall, 0 * wall, short, wall, wall, -wall])
    ring = np.stack([along, across], axis=2)
    upright = np.where(long == short, ties_upright, np.abs(step).argmax(axis=1) == 1)
    ring[upright] = ring[upright, :, ::-1]
    return shapely.polygons(sites[:, None] + ring * np.where(step < 0, -1, 1)[:, None])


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
    own, other = shapely.STRtree(cells).query(cells, "dwithin", distance=touch)
    return np.isin(np.arange(len(cells)), own[labels[own] != labels[other]])
