"""Groups the examples with k-means, and keeps one exemplar for each group."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from mlviz.learners.columns import Matrix, Rows
from mlviz.learners.neighbors.distance import BLOCK_CELLS, Space, check_k
from mlviz.learners.neighbors.exemplars import NearestExemplar, first_nearest, nearest_examples

MAX_ROUNDS = 20


def commonest(codes: Rows, groups: Rows, count: int) -> Rows:
    """The commonest code in each of `count` groups. Among equals, the lowest wins."""
    width = codes.max(initial=0) + 1
    tally = np.bincount(groups * width + codes, minlength=count * width)
    return tally.reshape(count, width).argmax(axis=1)


def centroids(space: Space, groups: Rows) -> Matrix:
    """Each group's mean or, in a nominal feature, its mode. Missing values are left out."""
    count = groups.max() + 1
    centers = np.full((count, len(space.nominal)), np.nan)
    for j, column in enumerate(space.examples.T):
        known = ~np.isnan(column)
        values, owners = column[known], groups[known]
        sizes = np.bincount(owners, minlength=count)
        if space.nominal[j]:
            typical: Any = commonest(values.astype(np.intp), owners, count)
        else:
            typical = np.bincount(owners, values, count) / np.maximum(sizes, 1)
        centers[sizes > 0, j] = typical[sizes > 0]
    return centers


def medoid(space: Space, members: Rows) -> int:
    """The member with the least total distance to the others."""
    group = space.with_examples(space.examples[members])
    totals = []
    for block in np.array_split(np.arange(len(members)), 1 + len(members) ** 2 // BLOCK_CELLS):
        distances = group.distances(group.examples[block])
        # A missing value differs even from itself.
        distances[np.arange(len(block)), block] = 0
        totals.append(distances.sum(axis=1))
    return int(members[first_nearest(np.concatenate(totals))])


def k_means(space: Space, centers: Matrix) -> Rows:
    """Each example's group: it joins the nearest center, the centers move, and so on."""
    groups = np.full(len(space.examples), -1)
    for _ in range(MAX_ROUNDS):
        nearest = nearest_examples(space.with_examples(centers), space.examples)
        if (nearest == groups).all():
            break
        # Numbering them afresh drops a center that nobody joined.
        groups = np.unique(nearest, return_inverse=True)[1]
        centers = centroids(space, groups)
    return groups


@dataclass(eq=False, repr=False)
class Centroids(NearestExemplar):
    """Keeps the centers of up to `k` clusters, each with the commonest class of its members.

    The clusters are found without looking at the classes, starting from `k` random examples.
    Distance and `scale` are as in IB1.
    """

    k: int = 12
    scale: bool = True
    random_state: Any = 0

    def fit(self, X: Any, y: Any) -> Self:
        check_k(self.k)
        space, classes = self._learn_space(X, y)
        # Two starts on one spot would waste a cluster.
        different = list({row.tobytes(): i for i, row in enumerate(space.examples)}.values())
        starts = check_random_state(self.random_state).permutation(different)[: self.k]
        groups = k_means(space, space.examples[starts])
        self.space_ = space.with_examples(self._exemplars(space, groups))
        self.exemplar_classes_ = commonest(classes, groups, groups.max() + 1)
        return self

    def _exemplars(self, space: Space, groups: Rows) -> Matrix:
        return centroids(space, groups)


class Medoids(Centroids):
    """The same clusters, each represented by a real example: its most central member."""

    def _exemplars(self, space: Space, groups: Rows) -> Matrix:
        members = (np.flatnonzero(groups == group) for group in range(groups.max() + 1))
        return space.examples[[medoid(space, rows) for rows in members]]


CLUSTERERS = {"centroids": Centroids, "medoids": Medoids}
