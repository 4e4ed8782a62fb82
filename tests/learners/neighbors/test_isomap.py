from itertools import pairwise

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.manifold import Isomap

from mlviz.learners.neighbors.isomap import isomap
from mlviz.lessons.manifolds.compute.swiss_roll import swiss_roll


@pytest.mark.parametrize("k", [6, 20])
def test_the_map_and_the_paths_are_scikit_learns(k):
    points = swiss_roll(150, seed=k).points
    ours, theirs = isomap(points, k), Isomap(n_neighbors=k).fit(points)
    assert np.allclose(np.abs(ours.flat), np.abs(theirs.embedding_))
    links = set(map(frozenset, ours.links.tolist()))
    for end in range(1, 150, 7):
        path = ours.path_from(end)
        assert set(map(frozenset, pairwise(path))) <= links
        length = np.linalg.norm(np.diff(points[path], axis=0), axis=1).sum()
        assert length == pytest.approx(theirs.dist_matrix_[0, end])


def test_only_the_largest_piece_is_placed_and_a_line_keeps_its_distances():
    points = np.outer([100, 101, 103, 0, 1, 3, 6, 10], [0.6, 0, 0.8])
    found = isomap(points, 2)
    assert (found.pieces, found.placed.tolist()) == (2, [3, 4, 5, 6, 7])
    assert np.allclose(pdist(found.flat), pdist(points[3:]))
    assert found.path_from(7)[-1] == 3
