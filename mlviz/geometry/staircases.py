"""A site's Manhattan cell among given rivals, worked out one quadrant at a time.

Put the site at the origin, and take the quadrant where x and y are positive. A rival at (p, q)
with p + q > 0 wins the spots with x + y > (p + q) / 2, x > (p - q) / 2 and y > (q - p) / 2. So at
each distance x + y, the site keeps what lies within a limit on x and a limit on y, and both limits
step down as the distance grows. If p + q = 0, the rival ties on those spots instead.
"""

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.learners.columns import Bits, Matrix

# Counterclockwise.
QUADRANTS = ((1, 1), (-1, 1), (-1, -1), (1, -1))


def cells_among(
    sites: Matrix, rivals: Matrix, far: float, cedes: tuple[bool, bool]
) -> NDArray[np.object_]:
    """Each site's cell, as far out as `far`. `rivals` is sites x rivals x 2, itself among them.

    `cedes` says whether tied ground goes to a rival with a smaller level gap, and to one with a
    smaller upright gap.
    """
    corners, real = [], []
    for signs in QUADRANTS:
        own, used = _outline((rivals - sites[:, None]) * signs, far, cedes)
        # A mirror image runs the other way around.
        way = signs[0] * signs[1]
        corners.append((own * signs)[:, ::way])
        real.append(used[:, ::way])
    keep = np.hstack(real)
    cell = np.nonzero(keep)[0]
    return shapely.polygons(
        shapely.linearrings(np.hstack(corners)[keep] + sites[cell], indices=cell)
    )


def _outline(steps: Matrix, far: float, cedes: tuple[bool, bool]) -> tuple[Matrix, Bits]:
    """The corners from the x-axis around to the y-axis, and which of them are not padding."""
    p, q = steps[..., 0], steps[..., 1]
    # About half the rivals lie behind the site. They sort first, and are left out.
    order = np.argsort(p + q, axis=1)[:, (p + q < 0).sum(axis=1).min() :]
    start, lean = (np.take_along_axis(value / 2, order, 1) for value in (p + q, p - q))
    limits = []
    for side, ceded in zip((lean, -lean), cedes, strict=True):
        counts = ((start > 0) & (side >= 0)) | ((start == 0) & (side > 0) & ceded)
        limits.append(np.minimum.accumulate(np.where(counts, side, far), axis=1))
    end = np.maximum(start, limits[0] + limits[1]).min(axis=1, keepdims=True, initial=far)
    (right, on_right), (top, on_top) = (_staircase(start, limit, end) for limit in limits)
    return np.hstack([right, top[:, ::-1, ::-1]]), np.hstack([on_right, on_top[:, ::-1]])


def _staircase(start: Matrix, limit: Matrix, end: Matrix) -> tuple[Matrix, Bits]:
    """The side that the limit on x makes, from the x-axis out to the distance `end`."""
    foot = np.minimum(np.maximum(start, limit).min(axis=1, keepdims=True), end)
    # Each tread runs from one drop of the limit to the next.
    drops = np.diff(limit, axis=1, prepend=np.inf) < 0
    counts = drops.sum(axis=1, keepdims=True)
    treads = np.arange(counts.max()) < counts
    begin, width = np.full(treads.shape, np.inf), np.zeros(treads.shape)
    begin[treads], width[treads] = start[drops], limit[drops]
    ends = np.clip(np.hstack([begin, end]), foot, end)
    x = np.hstack([foot, width.repeat(2, axis=1)])
    distance = np.hstack([foot, ends.repeat(2, axis=1)[:, 1:-1]])
    real = np.hstack([np.ones_like(foot, dtype=bool), (np.diff(ends) > 0).repeat(2, axis=1)])
    return np.stack([x, distance - x], axis=2), real
