"""How many distances each search computes, on examples spread evenly through a cube."""

import math

import numpy as np

from mlviz.caching import kept
from mlviz.experiments.pool import gather
from mlviz.learners.neighbors.search.hash_grid import HashGrid
from mlviz.learners.neighbors.search.kd_tree import KDTree
from mlviz.learners.neighbors.search.voronoi_walk import VoronoiWalk

SIZES = (10, 30, 100, 300, 1000)
QUERIES = 20
EXAMPLES_PER_CELL = 2
# Each further dimension makes the Voronoi neighbors several times slower to find.
MOST_WALKED = 4

# By search, the mean number of distances for each of SIZES.
Costs = dict[str, list[float]]


def cells_across(n: int, d: int) -> int:
    """As many as leave the cells enough examples. In high dimensions even two is too many."""
    return max(1, math.floor((n / EXAMPLES_PER_CELL) ** (1 / d) + 1e-9))


def costs_in(d: int, seed: int) -> Costs:
    rng = np.random.default_rng([seed, d])
    queries, examples = rng.random((QUERIES, d)), rng.random((SIZES[-1], d))
    costs: Costs = {}
    for n in SIZES:
        indexes: dict[str, KDTree | HashGrid | VoronoiWalk] = {
            "tree": KDTree(examples[:n]),
            "grid": HashGrid(examples[:n], 1 / cells_across(n, d)),
        }
        if d <= MOST_WALKED:
            indexes["walk"] = VoronoiWalk(examples[:n])
        for id, index in indexes.items():
            computed = sum(len(index.search(query).distances) for query in queries)
            costs.setdefault(id, []).append(computed / QUERIES)
    return costs


@kept(16)
def costs_by_dimension(dimensions: tuple[int, ...], seed: int) -> dict[int, Costs]:
    return dict(zip(dimensions, gather(costs_in, [(d, seed) for d in dimensions]), strict=True))
