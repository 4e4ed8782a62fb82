"""Leave-one-out for k-NN: each example is labeled by all the others, with no fit of its own."""

from collections.abc import Sequence

import numpy as np

from mlviz.errors import InputError
from mlviz.learners.columns import Bits, Ints, Matrix, Rows
from mlviz.learners.neighbors.distance import SAME
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.neighbors.voting import class_totals, most_voted


def wrong_when_left_out(points: Matrix, classes: Ints, ks: Sequence[int]) -> dict[int, Bits]:
    """For each k, which examples `KNN(k, scale=False)` gets wrong when fitted on the others."""
    if not 1 <= min(ks) <= max(ks) < len(points):
        raise InputError("To leave one out, k must be at least 1, and less than the examples.")
    model = KNN(max(ks) + 1, scale=False).fit(points, classes)
    codes, count = model.stored_classes_, len(model.classes_)
    distances, rows = _others(model.neighbors(points))
    wrong = {k: np.empty(len(points), dtype=bool) for k in ks}
    for code in range(count):
        own = np.flatnonzero(codes == code)
        # The tie rule counts each class without the one left out. A class of one gets no vote.
        stored = np.delete(codes, own[0]) if len(own) > 1 else codes
        gaps, voters = distances[own], codes[rows[own]]
        for k in ks:
            inside = gaps <= gaps[:, k - 1, None] * SAME
            totals = class_totals(inside.astype(float), voters, count)
            winners, _ = most_voted(totals, np.where(inside, gaps, np.inf), voters, stored)
            wrong[k][own] = winners != code
    return wrong


def _others(neighbors: Sequence[tuple[Rows, Matrix]]) -> tuple[Matrix, Rows]:
    """Each example's neighbors but itself, nearest first, padded with infinitely far ones."""
    shape = len(neighbors), max(len(found) for found, _ in neighbors) - 1
    distances, rows = np.full(shape, np.inf), np.zeros(shape, dtype=np.intp)
    for example, (found, gaps) in enumerate(neighbors):
        other, end = found != example, len(found) - 1
        distances[example, :end], rows[example, :end] = gaps[other], found[other]
    return distances, rows
