import numpy as np
import pytest

from mlviz.lessons.manifolds.compute.swiss_roll import swiss_roll


def test_rolling_the_sheet_does_not_stretch_it():
    roll = swiss_roll(2000, seed=0)
    traced = np.linalg.norm(np.diff(roll.points[:, ::2], axis=0), axis=1).cumsum()
    assert traced == pytest.approx(roll.sheet[1:, 0] - roll.sheet[0, 0], abs=0.02)
    assert np.array_equal(roll.points[:, 1], roll.sheet[:, 1])
