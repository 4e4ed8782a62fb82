"""A vote written out to be checked by hand: rounded weights, and totals that are their sums."""

import math
from dataclasses import dataclass

import numpy as np

from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.kernels import votes
from mlviz.learners.neighbors.voting import Tally
from mlviz.wording import percent

# Outside these, the nearest neighbor's weight takes too many digits to read.
READABLE = (0.01, 10_000)
MOST_EXTRA_DECIMALS = 4
# Of a distance. More would not fit its column.
DIGITS = (4, 5, 6)


@dataclass(frozen=True)
class Ledger:
    # Each voter's, nearest first, and each class's. Both are rounded to `decimals`.
    weights: Matrix
    totals: Matrix
    decimals: int
    # Whether they are given as multiples of the nearest voter's weight.
    relative: bool
    # How many digits of each distance it takes to work out the weights.
    digits: int


def ledger_of(tally: Tally, kernel: str, width: float) -> Ledger:
    """It has as many decimals as it takes to show who leads, and by what share of the vote."""
    first = _weight(float(tally.distances[0]), kernel, width)
    relative = not READABLE[0] <= first <= READABLE[1]
    exact = tally.votes * (1 if relative else first)
    least = 0 if kernel == "uniform" else max(0, 2 - math.floor(math.log10(exact[0])))
    for decimals in range(least, least + MOST_EXTRA_DECIMALS + 1):
        weights = exact.round(decimals)
        sums = np.bincount(tally.classes, weights, len(tally.totals))
        totals = np.round(sums, decimals).astype(float)
        if _faithful(totals, tally):
            break
    for digits in DIGITS:
        shown = _to_digits(tally.distances, digits)
        (by_hand,) = votes(shown[None], kernel, width)
        by_hand *= 1 if relative else _weight(float(shown[0]), kernel, width)
        # Rounding the weight alone moves it by half of its last place.
        if np.abs(by_hand - weights).max() < 0.9 / 10**decimals:
            break
    return Ledger(weights, totals, decimals, relative, digits)


def _weight(distance: float, kernel: str, width: float) -> float:
    return {
        "uniform": 1.0,
        "inverse": 1 / distance if distance else math.inf,
        "gaussian": math.exp(-((distance / width) ** 2) / 2),
    }[kernel]


def _to_digits(distances: Matrix, digits: int) -> Matrix:
    return np.array([float(f"{distance:.{digits}g}") for distance in distances.tolist()])


def _faithful(totals: Matrix, tally: Tally) -> bool:
    leaders = np.flatnonzero(totals == totals.max())
    shares = (each[tally.winner] / each.sum() for each in (totals, tally.totals))
    # No decimals would show a rival's vanishing weight.
    shown, true = (percent(min(share, 0.999)) for share in shares)
    alone = tally.decided_by == "votes"
    return tally.winner in leaders and (len(leaders) == 1) == alone and shown == true
