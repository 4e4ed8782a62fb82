import numpy as np
import pytest
import shapely

from mlviz.data.box import Box

BOX = Box(-4, -2, 4, 2)


@pytest.mark.parametrize("length", range(5))
def test_a_rule_covers_just_the_points_that_meet_its_conditions(length):
    rng = np.random.default_rng(length)
    points = BOX.from_unit(rng.random((500, 2)))
    for _ in range(30):
        rule = [(rng.integers(2), rng.uniform(-5, 5), rng.random() < 0.5) for _ in range(length)]
        met = [all((point[j] > cut) == above for j, cut, above in rule) for point in points]
        assert shapely.contains_xy(BOX.meeting(rule), points).tolist() == met


def test_a_rule_that_contradicts_itself_covers_nothing():
    assert BOX.meeting([(0, 1, True), (0, -1, False)]).is_empty
