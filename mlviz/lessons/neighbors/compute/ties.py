"""Where k-NN's vote is tied."""

from copy import copy

import shapely

from mlviz.geometry.box import NOTHING, Box
from mlviz.geometry.regions import regions
from mlviz.learners.neighbors.knn import KNN


def tied_ground(model: KNN, box: Box, finest: int = 2048) -> shapely.Geometry:
    """The part of the box in which the tie rule gives the answer."""
    # A k-NN that answers "tied or not" is traced just as one that answers with a class.
    asked = copy(model)
    asked.predict = model.tied  # type: ignore[method-assign]
    return regions(asked, box, finest).get(True, NOTHING)
