import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist

from mlviz.data.box import Box
from mlviz.geometry.merged_cells import merged_cells
from tests.awkward_points import LAYOUTS, awkward_points


def assert_nearest_wins(points, classes, box):
    shapes = merged_cells(points, classes, box)
    assert sum(shape.area for shape in shapes.values()) == pytest.approx(1, abs=1e-9)
    spots = np.random.default_rng(0).random((3000, 2))
    nearest = classes[cdist(box.from_unit(spots), points).argmin(axis=1)]
    assert set(nearest) <= set(shapes)
    for c, shape in shapes.items():
        assert shape.is_valid
        # The sites' nudge can turn the bisector of twins by a hair.
        assert (shapely.contains_xy(shape, spots) != (nearest == c)).sum() <= 3
    return shapes


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("box", [Box(0, 0, 1, 1), Box(-3, 0.4, 5, 0.5), Box(9, 9, 10, 11)])
def test_each_spot_goes_to_the_class_of_its_nearest_point(layout, box):
    for seed in range(8):
        assert_nearest_wins(*awkward_points(layout, seed), box)


def test_rings_within_rings_each_keep_their_own_hole():
    rings, turns = np.arange(1, 7).repeat(40), np.arange(240) * np.pi / 20
    points = rings[:, None] * np.column_stack([np.cos(turns), np.sin(turns)])
    shapes = assert_nearest_wins(points, rings % 2, Box(-7, -7, 7, 7))
    assert sorted(len(piece.interiors) for piece in shapes[1].geoms) == [0, 1, 1]
