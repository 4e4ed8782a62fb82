import numpy as np
import pytest

from mlviz.data.box import Box
from mlviz.geometry.contours import sides_of


def test_a_cut_through_the_radius_encloses_a_disk():
    sides = sides_of(lambda points: np.hypot(*points.T) - 1, Box(-2, -2, 2, 2))
    assert (sides[0].area, sides[1].area) == pytest.approx((np.pi, 16 - np.pi), abs=0.01)
