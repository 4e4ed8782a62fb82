import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist

from mlviz import make_learner, voronoi_cells
from mlviz.data.box import Box
from mlviz.geometry import voronoi
from mlviz.geometry.voronoi import on_frontier
from tests.awkward_points import awkward_points

METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}


def assert_nearest_owns(points, bounds, metric):
    cells, box = voronoi_cells(points, bounds, metric), Box(*bounds)
    assert [cell.geom_type for cell in cells] == ["Polygon"] * len(points)
    assert sum(cell.area for cell in set(cells)) == pytest.approx(box.area, rel=1e-5)
    spots = box.from_unit(np.random.default_rng(0).random((3000, 2)))
    spot, cell = shapely.STRtree(cells).query(shapely.points(spots), "intersects")
    distances = cdist(spots, points, METRICS[metric])
    assert len(set(spot)) == len(spots)
    np.testing.assert_allclose(distances[spot, cell], distances.min(axis=1)[spot], rtol=1e-5)
    return cells


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", range(12))
def test_cells_agree_with_brute_force(metric, seed):
    rng, scale = np.random.default_rng(seed), [1, 1e-6, 1e9][seed % 3]
    points = rng.uniform(0, 6, ([1, 2, 3, 60][seed % 4], 2))
    # Whole numbers bring duplicates, collinear points and ties.
    points = points.round() if seed > 5 else points
    assert_nearest_owns(points * scale, np.array([-1, -2, 9, 7]) * scale, metric)


@pytest.mark.parametrize("metric", METRICS)
def test_points_outside_the_box_still_claim_their_part(metric):
    points = np.random.default_rng(1).uniform(-2, 3, (30, 2))
    assert_nearest_owns(points, (0, 0, 1, 1), metric)


def test_collinear_points_give_parallel_strips(case):
    X, _ = case("voronoi_collinear")
    for point, cell in zip(X, assert_nearest_owns(X, (0, 0, 4, 10), "euclidean"), strict=True):
        along = (shapely.get_coordinates(cell) - point) @ [1, 2]
        assert np.abs(along).max() == pytest.approx(2.5)


def test_two_points_split_the_box_along_their_bisector(case):
    first, second = voronoi_cells(case("voronoi_two_points")[0], (0, 0, 6, 4))
    assert (shapely.get_coordinates(first) @ [2, 1]).max() == pytest.approx(8)
    assert (shapely.get_coordinates(second) @ [2, 1]).min() == pytest.approx(8)


def test_duplicates_share_a_cell(case):
    cells = voronoi_cells(case("voronoi_duplicates")[0], (-1, -1, 8, 8))
    assert (len(cells), len(set(cells)), cells[4]) == (6, 5, cells[5])


@pytest.mark.parametrize("metric", METRICS)
def test_no_cell_vanishes_far_from_the_origin(metric, case):
    X, _ = case("voronoi_offset")
    cells = assert_nearest_owns(X, (6e8 - 1, 9e8 - 1, 6e8 + 12, 9e8 + 11), metric)
    assert shapely.contains_xy(cells, X).all()


@pytest.mark.parametrize("metric", METRICS)
def test_dropping_the_points_off_the_frontier_changes_no_prediction(metric):
    X, spots = np.split(np.random.default_rng(0).random((5100, 2)), [100])
    y = X[:, 0] ** 2 > X[:, 1]
    needed = on_frontier(np.array(voronoi_cells(X, (0, 0, 1, 1), metric)), y)
    model = make_learner("1-nn", scale=False, metric=metric)
    assert needed.sum() < 50
    assert (model.fit(X, y).predict(spots) == model.fit(X[needed], y[needed]).predict(spots)).all()


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("layout", ["scattered", "grid", "duplicates", "line", "circle", "few"])
def test_the_cells_on_the_frontier_are_those_that_touch_an_unlike_one(metric, layout):
    for seed in range(4):
        points, labels = awkward_points(layout, seed)
        # Mostly one class, so that some cells are far from the frontier.
        labels[len(labels) // 3 :] = 1
        cells = np.array(voronoi.voronoi_cells(points, (-1, -1, 2, 2), metric))
        touching = (shapely.distance(cells[:, None], cells) <= 3e-7) & (labels[:, None] != labels)
        assert (voronoi.on_frontier(cells, labels) == touching.any(axis=1)).all()


@pytest.mark.parametrize("layout", ["scattered", "grid", "line", "circle"])
def test_cells_are_the_same_in_batches_of_any_size(layout, monkeypatch):
    points, _ = awkward_points(layout, 2)
    whole = voronoi.voronoi_cells(points, (-1, -1, 2, 2), "chebyshev")
    monkeypatch.setattr(voronoi, "BATCH_RIVALS", 400)
    assert shapely.equals(voronoi.voronoi_cells(points, (-1, -1, 2, 2), "chebyshev"), whole).all()
