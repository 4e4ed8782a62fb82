import math

import numpy as np
import pytest
import shapely

from mlviz.data.box import Box
from mlviz.figures.tiles import card, disc, filling, in_rows, rectangles, rulings


def test_cells_run_in_reading_order_from_their_corner():
    assert in_rows(3, 2, left=10, top=2).tolist() == [[10.5, 1.5], [11.5, 1.5], [10.5, 0.5]]


def test_shapes_have_the_size_and_center_asked_for():
    assert rectangles((1, 2), 4, 2).bounds == (-1, 1, 3, 3)
    assert card(1, 2, 40, 20).bounds == pytest.approx((-19, -8, 21, 12))
    assert disc(2, (5, 5)).area == pytest.approx(4 * math.pi, rel=1e-3)


@pytest.mark.parametrize("count", [1, 2, 7, 100])
def test_spots_that_fill_a_box_stay_inside_it_and_apart(count):
    box = Box(1, 2, 4, 3)
    spots, pitch = filling(box, count, (300, 100))
    assert len(spots) == count
    assert shapely.contains_xy(box.polygon, spots).all()
    gaps = 100 * np.linalg.norm(spots[:, None] - spots, axis=2)[np.triu_indices(count, 1)]
    assert (gaps >= pitch - 1e-9).all()


def test_rulings_cross_the_whole_box():
    assert rulings(Box(0, 0, 4, 2), [1], [1.5]).tolist() == [[[1, 0], [1, 2]], [[0, 1.5], [4, 1.5]]]
