import numpy as np
import pytest
import shapely

from mlviz.lessons.overfitting.compute.mislabeled import mislabeled_plane
from mlviz.lessons.overfitting.compute.tiled_trees import tilings
from mlviz.lessons.overfitting.compute.tree_sizes import GrownTree

PLANE, SEED = mislabeled_plane("moons", 80, 0.2, 1), 1


@pytest.mark.parametrize("grid", [0, 3, 6])
def test_each_tile_gets_its_fewest_mistakes_and_is_drawn_as_it_is_scored(grid):
    grown, X, y = GrownTree(PLANE, SEED), PLANE.test_points, PLANE.test_classes
    tiling = tilings(grown.box, PLANE.points, grown.fold_mistakes)[grid]
    inside = [shapely.contains_xy(tile, *PLANE.points.T) for tile in tiling.tiles()]
    fewest = sum(grown.fold_mistakes[:, own].sum(axis=1).min() for own in inside)
    assert tiling.error(PLANE.points, grown.fold_mistakes) == pytest.approx(fewest / 80)

    drawn = shapely.contains_xy(tiling.regions(grown)[1], *X.T)
    assert tiling.error(X, grown.test.mistakes(grown.sizes)) == np.mean(drawn != y)
