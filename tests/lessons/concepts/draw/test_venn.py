from itertools import permutations

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import pdist

from mlviz.lessons.concepts.compute.shapes import HAS, SHAPES, members
from mlviz.lessons.concepts.draw.venn import WIDTHS, circles, venn_region, venn_spots


@pytest.mark.parametrize("count", [1, 2, 3])
def test_every_shape_has_its_own_spot_in_just_the_circles_that_it_meets(count):
    for conditions in permutations(HAS, count):
        spots = venn_spots(conditions)
        assert pdist(spots).min() > WIDTHS[count]
        for value, circle in zip(conditions, circles(count), strict=True):
            assert shapely.contains_xy(circle, *spots.T).tolist() == [value in s for s in SHAPES]


@pytest.mark.parametrize("join", ["and", "or", "one", "and-or"])
@pytest.mark.parametrize("count", [1, 2, 3])
def test_the_shading_holds_the_members_and_no_others(count, join):
    conditions = ("blue", "circle", "large")[:count]
    shaded = shapely.contains_xy(venn_region(count, join), *venn_spots(conditions).T)
    np.testing.assert_array_equal(shaded, members(conditions, join))
