import gc
import weakref
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlviz.data.plane import generated_plane
from mlviz.lessons.frontiers.compute.agreement import CROWD, crowding


def test_crowding_is_the_same_whatever_was_asked_before_and_holds_no_plane():
    plane, rng = replace(generated_plane("moons", 10, 2, 0.3, 0)), np.random.default_rng(0)
    radii = np.sort(cdist(plane.test_points, plane.test_points))[:, CROWD]
    for share in (0.01, 0.5, 0.1, 1, 0.1):
        picked = rng.random(len(radii)) < share
        usual, own = (np.median(some[:: 1 + len(some) // 200]) for some in (radii, radii[picked]))
        assert crowding(plane, picked) == pytest.approx((usual / own) ** 2)
    held = weakref.ref(plane)
    del plane
    gc.collect()
    assert held() is None
