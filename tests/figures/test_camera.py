import numpy as np
import pytest
import shapely
from scipy.spatial.transform import Rotation

from mlviz.figures.camera import ANGLES, CORNERS, Camera, edge_on

REACH = (2, 1, 1.5)
VIEWS = np.random.default_rng(0).uniform(ANGLES[:2], ANGLES[2:], (20, 2))


def test_the_view_is_scipys_rotation_and_keeps_the_whole_block_in_the_panel():
    for turn, tilt in VIEWS:
        camera = Camera(turn, tilt, REACH)
        rotation = Rotation.from_euler("zx", [-turn, tilt - 90], degrees=True)
        assert np.allclose(camera.axes, rotation.as_matrix())
        assert shapely.contains_xy(ANGLES.polygon, camera.project(CORNERS * REACH)).all()


def test_a_plane_seen_edge_on_has_no_area():
    for normal in np.random.default_rng(0).normal(size=(10, 3)):
        assert Camera(**edge_on(normal), reach=REACH).plane(normal, 0).area < 0.002 * ANGLES.area


def test_a_level_plane_seen_from_above_is_the_blocks_floor():
    camera = Camera(30, 90, REACH)
    floor = shapely.MultiPoint(camera.project(CORNERS * REACH)).convex_hull
    assert camera.plane(np.array([0, 0, 1]), 0.5).area == pytest.approx(floor.area)
