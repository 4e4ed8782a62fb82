"""Adds up the neighbors' votes, and settles ties. Arrays have a row for each query."""

from dataclasses import dataclass

import numpy as np

from mlviz.learners.columns import Ints, Matrix, Rows
from mlviz.learners.neighbors.distance import SAME

# What can decide a vote, in the order in which each is tried.
DECIDERS = ("votes", "nearest", "commoner", "name")


@dataclass(frozen=True)
class Tally:
    """How one query got its answer. Classes are places in `classes_`."""

    # The neighbors, nearest first. A vote is a multiple of the nearest one's.
    rows: Rows
    distances: Matrix
    classes: Rows
    votes: Matrix
    # Each class's votes.
    totals: Matrix
    winner: int
    decided_by: str


def class_totals(votes: Matrix, classes: Ints, n_classes: int) -> Matrix:
    """Queries x classes, from each neighbor's vote and class."""
    cells = np.arange(len(classes))[:, None] * n_classes + classes
    totals = np.bincount(cells.ravel(), votes.ravel(), minlength=len(classes) * n_classes)
    return totals.reshape(-1, n_classes).astype(float, copy=False)


def most_voted(totals: Matrix, distances: Matrix, classes: Ints, stored: Ints) -> tuple[Ints, Ints]:
    """Each winner, and which of DECIDERS chose it. `stored` has every training row's class."""
    winners, deciders = totals.argmax(axis=1), np.zeros(len(totals), dtype=np.intp)
    leading = totals * SAME >= np.take_along_axis(totals, winners[:, None], axis=1)
    if leading.sum() == len(leading):
        return winners, deciders

    # Of the leading classes, keep those with the nearest example, and of those the commonest.
    tied = np.flatnonzero(leading.sum(axis=1) > 1)
    nearest = np.full((len(tied), totals.shape[1]), np.inf)
    np.minimum.at(nearest, (np.arange(len(tied))[:, None], classes[tied]), distances[tied])
    nearest[~leading[tied]] = np.inf
    nearer = nearest <= nearest.min(axis=1, keepdims=True) * SAME
    sizes = nearer * np.bincount(stored)
    commoner = sizes == sizes.max(axis=1, keepdims=True)
    winners[tied] = commoner.argmax(axis=1)
    deciders[tied] = 1 + (nearer.sum(axis=1) > 1) + (commoner.sum(axis=1) > 1)
    return winners, deciders
