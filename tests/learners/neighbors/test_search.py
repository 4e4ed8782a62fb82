import math

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import cdist

from mlviz.errors import InputError
from mlviz.geometry.voronoi import voronoi_cells
from mlviz.learners.neighbors.search.hash_grid import HashGrid
from mlviz.learners.neighbors.search.kd_tree import KDTree
from mlviz.learners.neighbors.search.voronoi_walk import VoronoiWalk


def circle(rng, n):
    angles = 2 * np.pi * rng.permutation(n) / n
    return np.column_stack([np.cos(angles), np.sin(angles)])


def line(rng, n):
    return rng.normal(size=(n, 1)) * rng.normal(size=2) + rng.normal(size=2)


def repeated(rng, n):
    return rng.random((n // 4 + 1, 2))[rng.integers(n // 4 + 1, size=n)]


def hair(rng, n):
    return rng.normal(size=(n, 2)) * 10.0 ** rng.integers(-16, -3)


INPUTS = {
    "uniform": lambda rng, n: rng.random((n, 2)),
    "one": lambda rng, n: rng.random((1, 2)),
    "two": lambda rng, n: rng.random((2, 2)),
    "one spot": lambda rng, n: np.tile(rng.random(2), (n, 1)),
    "duplicates": repeated,
    "nearly duplicates": lambda rng, n: repeated(rng, n) + hair(rng, n),
    "collinear": line,
    "nearly collinear": lambda rng, n: line(rng, n) + hair(rng, n),
    "constant feature": lambda rng, n: rng.integers(9, size=(n, 2)) * (0.0, 1.0),
    "line and a stray": lambda rng, n: np.vstack([line(rng, n), rng.normal(size=2)]),
    "cocircular": circle,
    "circle and its center": lambda rng, n: np.vstack([circle(rng, n), (0, 0)]),
    "lattice": lambda rng, n: rng.integers(5, size=(n, 2)) * 1.0,
    "tiny": lambda rng, n: rng.random((n, 2)) * 1e-6,
    "far offset": lambda rng, n: rng.random((n, 2)) + 1e9,
    "unequal scales": lambda rng, n: rng.random((n, 2)) * (1e-6, 1e9),
    "one to five dimensions": lambda rng, n: rng.random((n, rng.integers(1, 6))),
    "corners of a cube": lambda rng, n: rng.integers(2, size=(n, 4)) * 1.0,
}


def extent(points):
    return np.ptp(points, axis=0).max() or 1.0


INDEXES = {
    "tree": lambda points, rng: KDTree(points, leaf_size=rng.integers(1, 5)),
    "grid": lambda points, rng: HashGrid(points, extent(points) / rng.integers(1, 5)),
    "walk": lambda points, rng: VoronoiWalk(points),
}


def queries(points, rng):
    """On examples, midway between them, at the center, among them, and far outside their hull."""
    some, others = points[rng.integers(len(points), size=(2, 2))]
    center = points.mean(axis=0)
    reach = extent(points) * np.array([[0.2], [0.5], [3], [100], [1e9]])
    return [
        *some,
        *(some + others) / 2,
        center,
        *center + reach * rng.normal(size=(5, len(center))),
    ]


@pytest.mark.parametrize("index", INDEXES)
@pytest.mark.parametrize("kind", INPUTS)
def test_every_search_returns_brute_forces_neighbor_even_among_ties(kind, index):
    for seed in range(8):
        rng = np.random.default_rng(seed)
        points = INPUTS[kind](rng, rng.integers(3, 40))
        built = INDEXES[index](points, rng)
        for query in queries(points, rng):
            distances = [math.dist(query, point) for point in points.tolist()]
            search = built.search(query)
            tied = np.flatnonzero(np.array(distances) <= min(distances) * (1 + 1e-12)).tolist()
            assert (search.nearest, search.radius) == (tied[0], min(distances))
            assert sorted(search.tied) == tied


@pytest.mark.parametrize("index", INDEXES)
def test_each_step_records_the_nearest_of_the_examples_measured_by_then(index):
    rng = np.random.default_rng(0)
    points, query = rng.random((200, 2)), rng.random(2)
    search = INDEXES[index](points, rng).search(query)
    distances, order = cdist([query], points)[0], list(search.distances)
    assert search.steps[-1].computed == len(order) < 100
    for step in filter(lambda step: step.computed, search.steps):
        assert step.nearest == min(order[: step.computed], key=distances.__getitem__)
        assert step.radius == pytest.approx(distances[step.nearest])


def test_each_cut_is_the_median_of_the_widest_feature():
    points = np.random.default_rng(0).random((64, 3))
    tree = KDTree(points, leaf_size=1)
    assert len(tree.splits) == 63
    for node in tree.splits:
        own = points[node.examples]
        assert node.feature == np.ptp(own, axis=0).argmax()
        assert node.threshold == pytest.approx(np.median(own[:, node.feature]))
        assert ((node.low <= own) & (own <= node.high)).all()


def test_the_tree_prunes_just_the_cells_that_the_circle_misses():
    rng = np.random.default_rng(0)
    tree = KDTree(rng.random((100, 2)))
    for query in rng.uniform(-0.5, 1.5, (30, 2)):
        search = tree.search(query)
        for step in search.steps:
            if step.action in ("cross", "prune"):
                cell = shapely.box(*np.clip([*step.place.low, *step.place.high], -9, 9))
                missed = cell.distance(shapely.Point(query)) > step.radius
                assert missed == (step.action == "prune")
        pruned = [e for s in search.steps if s.action == "prune" for e in s.place.examples]
        assert sorted([*pruned, *search.distances]) == list(range(100))


def test_the_grid_opens_just_the_cells_that_the_last_circle_reaches():
    rng = np.random.default_rng(0)
    grid = HashGrid(rng.uniform(0, 6, (40, 2)), 1)
    for query in rng.uniform(0, 6, (20, 2)):
        search, spot = grid.search(query), shapely.Point(query)
        reached = [
            (x, y)
            for x, y in np.ndindex(6, 6)
            if shapely.box(x, y, x + 1, y + 1).distance(spot) <= search.radius
        ]
        assert sorted(step.place for step in search.steps) == reached


def test_the_walks_neighbors_are_those_whose_voronoi_cells_touch():
    points = np.random.default_rng(0).random((30, 2))
    cells, walk = voronoi_cells(points, (-500, -500, 500, 500)), VoronoiWalk(points)
    for example, cell in enumerate(cells):
        touching = np.flatnonzero(shapely.dwithin(cell, cells, 1e-7))
        assert sorted([example, *walk.neighbors(example)]) == touching.tolist()


def test_on_a_line_the_walk_passes_every_example_on_its_way():
    search = VoronoiWalk([(i, 2 * i) for i in range(6)]).search((4.1, 8))
    assert [step.place for step in search.steps] == [0, 0, 1, 2, 3, 4]


@pytest.mark.parametrize("build", [KDTree, VoronoiWalk, lambda points: HashGrid(points, 1)])
def test_unusable_examples_and_queries_get_a_sentence(build):
    for points in (np.empty((0, 2)), [[0, np.nan]], [1, 2]):
        with pytest.raises(InputError, match="at least one example"):
            build(points)
    for query in ((1,), (1, np.inf)):
        with pytest.raises(InputError, match="each feature"):
            build([[0, 0]]).search(query)


def test_a_grid_needs_a_width():
    with pytest.raises(InputError, match="above 0"):
        HashGrid([[0, 0]], 0)
