"""Lines as w · x + b = 0, and the strips around them, by geometry alone."""

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.learners.columns import Ints, Matrix


def through(first: Matrix, second: Matrix) -> tuple[Matrix, float]:
    """With w of length 1, so that scores are distances. Through one point, it is upright."""
    along = second - first if (second != first).any() else np.array([0.0, 1.0])
    w = np.array([along[1], -along[0]]) / np.linalg.norm(along)
    return w, float(-w @ first)


def widest(points: Matrix, classes: Ints) -> tuple[Matrix, float, float] | None:
    """The line with the widest empty strip, and that width. None if no line parts the classes.

    It cuts in half the shortest way between the two classes' convex hulls.
    """
    first, second = (shapely.multipoints(points[classes == c]).convex_hull for c in (0, 1))
    if (width := first.distance(second)) < 1e-9:
        return None
    start, end = shapely.get_coordinates(shapely.shortest_line(first, second))
    w = (end - start) / width
    return w, float(-w @ (start + end) / 2), float(width)


def between(box: Box, w: Matrix, b: float, low: float, high: float) -> shapely.Geometry:
    """The part of the box where the score is from `low` to `high`. Either may be endless."""
    far, middle = np.linalg.norm(box.size), box.corner + box.size / 2
    here, length = w @ middle + b, np.linalg.norm(w)
    if not length:
        return box.polygon if low < here <= high else shapely.Polygon()
    near, beyond = np.clip((np.array([low, high]) - here) / length, -far, far)
    corners = np.array([(near, -far), (beyond, -far), (beyond, far), (near, far)])
    frame = np.array([w, (-w[1], w[0])]) / length
    return shapely.clip_by_rect(shapely.Polygon(middle + corners @ frame), *box)


def level(box: Box, w: Matrix, b: float, score: float = 0) -> shapely.Geometry:
    """The line inside the box along which the score is this."""
    far, middle = np.linalg.norm(box.size), box.corner + box.size / 2
    if not (length := np.linalg.norm(w)):
        return shapely.LineString()
    foot = middle + (score - w @ middle - b) * w / length**2
    along = far * np.array([-w[1], w[0]]) / length
    return shapely.clip_by_rect(shapely.linestrings([foot - along, foot + along]), *box)
