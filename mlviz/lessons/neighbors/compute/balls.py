"""The ball of a distance whose features have weights."""

import numpy as np
import shapely

from mlviz.geometry.box import NOTHING, Box, areas_only
from mlviz.geometry.voronoi import ball
from mlviz.learners.columns import Matrix

# So many times the box's size, a ball's sides cross it as parallel lines.
ENDLESS = 1e6


def weighted_ball(
    center: Matrix, radius: float, metric: str, weights: Matrix, box: Box
) -> shapely.Geometry:
    """The part of the box within `radius` of the center. A weight of zero makes it a stripe."""
    if radius == 0:
        return NOTHING
    reach = radius / np.maximum(weights, radius / (ENDLESS * box.size))
    shape = shapely.transform(ball(np.zeros(2), 1, metric), lambda xy: center + xy * reach)
    return areas_only(shape.intersection(box.polygon))
