import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist

from mlviz import frontier
from mlviz.data.box import Box
from mlviz.errors import InputError
from mlviz.geometry.tiling import Tiling
from mlviz.learners import KNN

METRICS = {"euclidean": "euclidean", "manhattan": "cityblock", "chebyshev": "chebyshev"}
BOX = Box(-0.1, -0.2, 1.3, 1.1)
SPOTS = BOX.from_unit(np.random.default_rng(0).random((3000, 2)))


def on_a_grid(seed):
    """Sevenths bring duplicates and ties, and are all rounded."""
    rng, count = np.random.default_rng(seed), [2, 5, 12, 40][seed % 4]
    return rng.integers(8, size=(count, 2)) / 7, rng.integers(3, size=count)


def nearest(spots, points, metric):
    distances = cdist(spots, points, METRICS[metric])
    return distances <= distances.min(axis=1, keepdims=True) * (1 + 1e-9)


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("seed", range(8))
def test_every_spot_is_in_one_tile_and_has_its_nearest_points(metric, seed):
    points, _ = on_a_grid(seed)
    tiling = Tiling.of(points, BOX, metric)
    spot, tile = shapely.STRtree(tiling.tiles).query(shapely.points(SPOTS), "within")
    assert spot.tolist() == list(range(len(SPOTS)))
    sites = np.unique(points, axis=0)
    expected = nearest(SPOTS, sites, metric)
    assert (nearest(tiling.spots, sites, metric)[tile] == expected).all()
    assert (tiling.tied[tile] == (expected.sum(axis=1) > 1)).all()


@pytest.mark.parametrize("metric", ["manhattan", "chebyshev"])
@pytest.mark.parametrize("seed", range(2, 4))
def test_the_contested_ground_holds_every_tie_of_unlike_points(metric, seed):
    points, labels = on_a_grid(seed)
    points, rows = np.unique(points, axis=0, return_index=True)
    ground = shapely.union_all(Tiling.contested(points, labels[rows], BOX, metric).tiles)
    mixed = [len(set(labels[rows][near])) > 1 for near in nearest(SPOTS, points, metric)]
    assert any(mixed)
    assert shapely.contains_xy(ground, SPOTS[mixed]).all()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("scale", [False, True])
def test_one_neighbors_frontier_is_exact_under_every_metric(metric, scale):
    model = KNN(1, scale, metric).fit(*on_a_grid(3))
    shapes, answers = frontier(model, BOX), model.predict(SPOTS)
    assert sum(shape.area for shape in shapes.values()) == pytest.approx(BOX.area, rel=1e-5)
    assert all(shapely.contains_xy(shapes[c], SPOTS[answers == c]).all() for c in set(answers))


@pytest.mark.parametrize("metric", ["manhattan", "chebyshev"])
def test_a_long_cell_is_cut_by_rivals_far_down_its_list(metric):
    rng = np.random.default_rng(0)
    points = np.vstack([rng.integers(20, size=(300, 2)) / 70, [[1.2, 1], [1, 0], [0, 1]]])
    tiling, sites = Tiling.of(points, BOX, metric), np.unique(points, axis=0)
    spot, tile = shapely.STRtree(tiling.tiles).query(shapely.points(SPOTS), "within")
    assert spot.tolist() == list(range(len(SPOTS)))
    assert (nearest(tiling.spots, sites, metric)[tile] == nearest(SPOTS, sites, metric)).all()


LEVEL_LINE = np.c_[np.linspace(0.4, 0.6, 12), np.full(12, 0.5)]


def test_ties_are_the_same_however_many_cells_are_counted_at_once(monkeypatch):
    whole = Tiling.of(LEVEL_LINE, BOX, "chebyshev")
    monkeypatch.setattr("mlviz.geometry.tiling.BATCH_CELLS", 5)
    batched = Tiling.of(LEVEL_LINE, BOX, "chebyshev")
    assert whole.tied.sum() > 100
    assert shapely.equals_exact(whole.tiles, batched.tiles, 0).all()


def test_more_ties_than_are_allowed_are_refused():
    with pytest.raises(InputError, match="tie on over 100 patches"):
        Tiling.of(LEVEL_LINE, BOX, "chebyshev", most_ties=100)
    assert not Tiling.of(LEVEL_LINE, BOX, "euclidean", most_ties=100).tied.any()
