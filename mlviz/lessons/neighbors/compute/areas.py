"""Areas of the plane: the ball that holds a query's neighbors, and where the vote is tied."""

from copy import copy
from types import SimpleNamespace
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import NOTHING, Box, areas_only
from mlviz.geometry.regions import OFF_TIES, regions
from mlviz.geometry.voronoi import ball
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import KNN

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


def tied_area(model: KNN, box: Box, finest: int = 2048) -> shapely.Geometry:
    """The part of the box in which the tie rule gives the answer."""
    # A k-NN that answers "tied or not" is traced just as one that answers with a class.
    asked: Any = copy(model)
    asked.predict = model.tied
    if model.k_ == 1:
        # Its regions would be merged from the stored classes, without asking it anything.
        asked = SimpleNamespace(predict=lambda points: model.tied(points + OFF_TIES * box.size))
    return regions(asked, box, finest).get(True, NOTHING)
