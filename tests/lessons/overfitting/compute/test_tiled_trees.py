import numpy as np
import pytest
import shapely

from mlviz.lessons.overfitting.compute.mislabeled import Mislabeled
from mlviz.lessons.overfitting.compute.tiled_trees import patchworks
from mlviz.lessons.overfitting.compute.tree_sizes import study

SOURCE = Mislabeled("moons", 80, 0.2, 1)


@pytest.mark.parametrize("grid", [0, 3, 6])
def test_each_tile_gets_its_fewest_mistakes_and_is_drawn_as_it_is_scored(grid):
    grown, (X, y) = study(SOURCE), SOURCE.test_set()
    patchwork = patchworks(grown.box, grown.points, grown.held_out)[grid]
    inside = [shapely.contains_xy(tile, *grown.points.T) for tile in patchwork.tiles()]
    fewest = sum(grown.held_out[:, own].sum(axis=1).min() for own in inside)
    assert patchwork.error(grown.points, grown.held_out) == pytest.approx(fewest / SOURCE.n)

    drawn = shapely.contains_xy(patchwork.regions(grown)[1], *X.T)
    assert patchwork.error(X, grown.test.mistakes(grown.sizes)) == np.mean(drawn != y)
