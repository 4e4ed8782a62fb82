"""Regions of any classifier, from a grid that is refined only where the label changes."""

import time
from collections.abc import Callable
from typing import Any

import contourpy
import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import NOTHING, areas_only, valid
from mlviz.learners.columns import Matrix

Predict = Callable[[Matrix], NDArray[Any]]
Regions = dict[Any, shapely.Geometry]
Grid = NDArray[np.int16]

# Errors lie only at the frontier's corners, and stay near 0.1% once it crosses this few squares.
CROSSED_SHARE = 0.03
# A frontier this tangled has islands that no refinement would find: ask everywhere instead.
TANGLED_SHARE = 0.09
BISECTIONS = 4
# The grids for a user's learner, and the CPU seconds that tracing its finest picture may take.
OWN_GRIDS, OWN_SECONDS = (256, 128, 64, 32, 16), 1.5


class CoarseRegions(dict[Any, shapely.Geometry]):
    """From a grid of so many `cells` a side, since the learner is too slow for the usual one."""

    def __init__(self, shapes: Regions, cells: int) -> None:
        super().__init__(shapes)
        self.cells = cells


def as_coarse_as(traced: Regions, shapes: Regions) -> Regions:
    return CoarseRegions(shapes, traced.cells) if isinstance(traced, CoarseRegions) else shapes


def affordable_regions(predict: Predict, finest: int) -> Regions:
    """`lattice_regions` for code of unknown speed, which is timed first."""
    usual, spots = min(OWN_GRIDS[0], finest), np.random.default_rng(0).random((2048, 2))
    # A quick learner's fixed cost would pass for slowness in a small batch.
    for count in 64, len(spots):
        started = time.thread_time()
        predict(spots[:count])
        if (spent := time.thread_time() - started) > OWN_SECONDS / 100:
            break
    queries = OWN_SECONDS * min(1, finest / 512) * count / max(spent, 1e-9)
    # Following the frontier asks about half as much again as the grid does.
    fitting = (
        cells for cells in (usual, *OWN_GRIDS) if cells <= usual and 1.5 * cells**2 < queries
    )
    if (cells := next(fitting, OWN_GRIDS[-1])) < usual:
        return CoarseRegions(lattice_regions(predict, cells, cells), cells)
    return lattice_regions(predict, usual, min(finest, max(usual, int(queries**0.5) // 2)))


def lattice_regions(predict: Predict, start: int, finest: int) -> Regions:
    """Tiles the unit square. A region that slips between the `start` grid's lines is lost."""
    labels: dict[Any, int] = {}

    def ask(points: Matrix) -> Grid:
        found, index = np.unique(predict(points), return_inverse=True)
        codes = [labels.setdefault(label, len(labels)) for label in found.tolist()]
        return np.array(codes, dtype=np.int16)[index]

    cells = start
    grid = ask(np.indices((cells + 1,) * 2)[::-1].reshape(2, -1).T / cells).reshape(cells + 1, -1)
    crossed = _crossed(grid)
    while crossed.any() and cells < finest and (crossed.mean() > CROSSED_SHARE or cells < 128):
        cells *= 2
        grid = grid.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1]
        asked = np.zeros(grid.shape, dtype=bool)
        asked[::2, ::2] = True
        crossed = (crossed | (crossed.mean() > TANGLED_SHARE)).repeat(2, axis=0).repeat(2, axis=1)
        # Later rounds follow the frontier into squares where the last one found it leading.
        for _ in range(3):
            rows, columns = np.nonzero(_corners(crossed) & ~asked)
            if not rows.size:
                break
            grid[rows, columns] = ask(np.column_stack([columns, rows]) / cells)
            asked[rows, columns] = True
            crossed = _crossed(grid)
    names = list(labels)
    shapes = shapely.transform(_trace(grid, len(names)), lambda xy: _sharpen(xy, grid, ask))
    return dict(zip(names, map(valid, shapes), strict=True))


def _crossed(grid: Grid) -> NDArray[np.bool_]:
    """The squares whose four corners do not agree."""
    first = grid[:-1, :-1]
    return (first != grid[1:, :-1]) | (first != grid[:-1, 1:]) | (first != grid[1:, 1:])


def _corners(squares: NDArray[np.bool_]) -> NDArray[np.bool_]:
    padded = np.pad(squares, 1)
    return padded[:-1, :-1] | padded[1:, :-1] | padded[:-1, 1:] | padded[1:, 1:]


def _trace(grid: Grid, count: int) -> list[shapely.Geometry]:
    """Peels the classes off one by one, so that the regions neither overlap nor leave gaps."""
    ticks = np.arange(len(grid), dtype=float)
    regions, rest = [], shapely.box(0, 0, ticks[-1], ticks[-1])
    for code in range(1, count):
        later = above_zero(ticks, ticks, np.where(grid >= code, 1.0, -1.0))
        regions.append(areas_only(rest.difference(later)))
        rest = later
    return [*regions, rest]


def _sharpen(vertices: Matrix, grid: Grid, ask: Callable[[Matrix], Grid]) -> Matrix:
    """Slides each vertex from the middle of its grid edge to where the label really changes."""
    cells = len(grid) - 1
    unique, copies = np.unique(vertices[:, 0] + 1j * vertices[:, 1], return_inverse=True)
    points = np.column_stack([unique.real, unique.imag])
    between = (points % 1 != 0).any(axis=1)
    if between.any():
        low, high = np.floor(points[between]), np.ceil(points[between])
        label = grid[low[:, 1].astype(int), low[:, 0].astype(int)]
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            same = (ask(middle / cells) == label)[:, None]
            low, high = np.where(same, middle, low), np.where(same, high, middle)
        points[between] = (low + high) / 2
    return points[copies] / cells


def above_zero(xs: Matrix, ys: Matrix, values: Matrix) -> shapely.Geometry:
    """Where a function sampled on a grid is positive."""
    return valid(_filled(_contours(xs, ys, values), 0, np.inf))


def either_side(xs: Matrix, ys: Matrix, values: Matrix) -> list[shapely.Geometry]:
    """Where it is at most zero, and where it is positive. These may need to be made `valid`."""
    contours = _contours(xs, ys, values)
    return [_filled(contours, -np.inf, 0), _filled(contours, 0, np.inf)]


def above_each(xs: Matrix, ys: Matrix, values: Matrix, levels: Matrix) -> list[shapely.Geometry]:
    """Where it is above each level. `xs` and `ys` may place each point of the grid."""
    contours = _contours(xs, ys, values)
    return [_filled(contours, level, np.inf) for level in levels]


def _contours(xs: Matrix, ys: Matrix, values: Matrix) -> contourpy.ContourGenerator:
    """`contour_generator`'s masked arrays cost more than the contours do."""
    x, y = np.empty((2, *values.shape))
    x[:], y[:] = xs, ys.reshape(len(values), -1)
    return contourpy.SerialContourGenerator(
        x,
        y,
        values,
        ~np.isfinite(values),
        corner_mask=True,
        line_type=contourpy.LineType.Separate,
        fill_type=contourpy.FillType.ChunkCombinedOffsetOffset,
        quad_as_tri=False,
        z_interp=contourpy.ZInterp.Linear,
    )


def _filled(contours: contourpy.ContourGenerator, low: float, high: float) -> shapely.Geometry:
    """Where the function is above `low` and at most `high`."""
    (points,), (rings,), (outers,) = contours.filled(low, high)  # type: ignore[misc]
    if points is None or outers is None:
        return NOTHING
    offsets = rings, outers, np.array([0, len(outers) - 1])
    return shapely.from_ragged_array(shapely.GeometryType.MULTIPOLYGON, points, offsets)[0]
