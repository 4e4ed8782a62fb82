import numpy as np
import pytest
import shapely

from mlviz.data.box import Box
from mlviz.learners import KNN
from mlviz.lessons.neighbors.compute.areas import tied_area, weighted_ball


@pytest.mark.parametrize(
    ("metric", "power"), [("euclidean", 2), ("manhattan", 1), ("chebyshev", np.inf)]
)
@pytest.mark.parametrize("weights", [(1, 1), (3, 0.25), (0, 2)])
def test_a_ball_holds_what_is_within_its_weighted_radius(metric, power, weights):
    box, center = Box(-4, -2, 4, 2), np.array([0.5, -0.3])
    spots = box.from_unit(np.random.default_rng(0).random((4000, 2)))
    ball = weighted_ball(center, 1.2, metric, np.array(weights), box)
    within = np.linalg.norm((spots - center) * weights, power, axis=1) <= 1.2
    assert (shapely.contains_xy(ball, spots) == within).mean() > 0.999


def test_the_tied_area_is_where_two_neighbors_disagree():
    model = KNN(2, scale=False).fit([[0, 0], [1, 0], [4, 0]], list("aab"))
    assert tied_area(model, Box(0, 0, 5, 1)).bounds == pytest.approx((2, 0, 5, 1), abs=0.01)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
def test_one_neighbor_ties_only_where_unlike_examples_share_a_spot(metric):
    X, box = np.array([[-1, 0.1], [1, 0.1], [1, 0.1]]), Box(-2, -0.5, 2, 0.5)
    apart, shared = (
        KNN(1, metric=metric).fit(X[:2], [0, 1]),
        KNN(1, metric=metric).fit(X, [0, 1, 0]),
    )
    assert tied_area(apart, box).area == 0
    assert tied_area(shared, box).area == pytest.approx(box.area / 2, rel=0.01)
