"""The walk: step to the Voronoi neighbor that is nearest to the query, until none is nearer.

It cannot stop too soon. If the query is outside an example's Voronoi cell, it lies beyond one of
that cell's walls, and the neighbor behind that wall is nearer to it.
"""

from typing import Any

import numpy as np
from scipy.spatial import Delaunay

from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.search.trace import Search, as_points

# Neighbors are worked out from positions rounded to this share of the examples' extent.
GRAIN = 1e-6


class VoronoiWalk:
    def __init__(self, examples: Any) -> None:
        self.points = as_points(examples)
        centered = np.array(self.points) - np.mean(self.points, axis=0)
        grain = GRAIN * float(np.ptp(centered, axis=0).max()) or 1.0
        # Examples on one spot share a site, and so a Voronoi cell.
        sites, site_of = np.unique(_rounded(centered / grain), axis=0, return_inverse=True)
        self.site_of: list[int] = site_of.ravel().tolist()
        self.residents: list[list[int]] = [[] for _ in sites]
        for example, site in enumerate(self.site_of):
            self.residents[site].append(example)
        self._adjacent = _adjacent(sites)
        # More than the rounding can have changed the gap between two distances.
        self.slack = 4 * grain * centered.shape[1]

    def neighbors(self, example: int) -> list[int]:
        """The examples whose cells touch this one's."""
        sites = self._adjacent[self.site_of[example]]
        return [other for site in sites for other in self.residents[site]]

    def search(self, query: Any) -> Search:
        search = Search(self.points, query)
        search.measure(self.residents[self.site_of[0]])
        search.record("start", 0)
        stood_on: set[int] = set()
        while True:
            # Ties are tried too: the way on may lead through any of them.
            nearest = [
                example
                for example, distance in search.distances.items()
                if search.reaches(distance - self.slack) and self.site_of[example] not in stood_on
            ]
            if not nearest:
                return search
            here = min(nearest, key=search.distances.__getitem__)
            stood_on.add(self.site_of[here])
            search.measure(self.neighbors(here))
            search.record("measure", here)


def _rounded(points: Matrix) -> Matrix:
    """Whole coordinates along the directions in which the points spread: one, for a line."""
    directions = np.linalg.svd(points, full_matrices=False).Vh
    turned = np.rint(points @ directions.T)
    spread = turned.any(axis=0)
    return turned[:, spread] if spread.any() else turned[:, :1]


def _adjacent(sites: Matrix) -> list[list[int]]:
    """Two Voronoi cells touch if an edge of the Delaunay triangulation joins their sites."""
    count, d = sites.shape
    if d == 1:  # The sites are in order along their line.
        return [[j for j in (i - 1, i + 1) if 0 <= j < count] for i in range(count)]
    if count <= d + 1:  # A single triangle, or its like in more dimensions.
        return [[j for j in range(count) if j != i] for i in range(count)]
    # QJ jiggles the sites by a hair, so that four on one circle still give triangles.
    starts, others = Delaunay(sites * GRAIN, qhull_options="QJ").vertex_neighbor_vertices
    return [group.tolist() for group in np.split(others, starts[1:-1])]
