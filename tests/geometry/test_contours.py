import numpy as np
import pytest
import shapely

from mlviz.data.box import Box
from mlviz.geometry.contours import argmax_regions, sides_of


def test_a_cut_through_the_radius_encloses_a_disk():
    sides = sides_of(lambda points: np.hypot(*points.T) - 1, Box(-2, -2, 2, 2))
    assert (sides[0].area, sides[1].area) == pytest.approx((np.pi, 16 - np.pi), abs=0.01)


@pytest.mark.parametrize("seed", range(20))
def test_two_sides_tile_the_square_and_exact_ties_go_to_the_first(seed):
    rng = np.random.default_rng(seed)
    xs, ys = np.linspace(0, 1, 9), np.linspace(0, 1, 7)
    lead = rng.integers(-1, 2, (7, 9)) * (rng.random((7, 9)) if seed % 2 else 1.0)
    first, second = argmax_regions(np.arange(2), xs, ys, np.array([0 * lead, lead])).values()
    assert shapely.is_valid([first, second]).all()
    assert (first.area + second.area, (first | second).area) == pytest.approx((1, 1))
    x, y = np.meshgrid(xs, ys)
    assert shapely.intersects_xy(first, x, y)[lead < 0].all()
    assert shapely.intersects_xy(second, x, y)[lead > 0].all()
    assert argmax_regions(np.arange(2), xs, ys, np.zeros((2, 7, 9)))[0].area == 1
