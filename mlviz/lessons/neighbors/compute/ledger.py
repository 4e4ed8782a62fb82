"""A vote written out to be checked by hand: rounded weights, and totals that are their sums."""

import math
from dataclasses import dataclass

import numpy as np

from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.voting import Tally
from mlviz.wording import percent

# Outside these, the nearest neighbor's weight takes too many digits to read.
READABLE = (0.01, 10_000)
MOST_EXTRA_DECIMALS = 4


@dataclass(frozen=True)
class Ledger:
    # Each voter's, nearest first, and each class's. Both are rounded to `decimals`.
    weights: Matrix
    totals: Matrix
    decimals: int
    # Whether they are given as multiples of the nearest voter's weight.
    relative: bool


def ledger_of(tally: Tally, kernel: str, width: float) -> Ledger:
    """It has as many decimals as it takes to show who leads, and by what share of the vote."""
    nearest = float(tally.distances[0])
    first = {
        "uniform": 1.0,
        "inverse": 1 / nearest if nearest else math.inf,
        "gaussian": math.exp(-((nearest / width) ** 2) / 2),
    }[kernel]
    relative = not READABLE[0] <= first <= READABLE[1]
    exact = tally.votes * (1 if relative else first)
    least = 0 if kernel == "uniform" else max(0, 2 - math.floor(math.log10(exact[0])))
    for decimals in range(least, least + MOST_EXTRA_DECIMALS + 1):
        weights = exact.round(decimals)
        totals = np.bincount(tally.classes, weights, len(tally.totals)).round(decimals)
        if _faithful(totals, tally):
            break
    return Ledger(weights, totals, decimals, relative)


def _faithful(totals: Matrix, tally: Tally) -> bool:
    leaders = np.flatnonzero(totals == totals.max())
    shares = (each[tally.winner] / each.sum() for each in (totals, tally.totals))
    # No decimals would show a rival's vanishing weight.
    shown, true = (percent(min(share, 0.999)) for share in shares)
    alone = tally.decided_by == "votes"
    return tally.winner in leaders and (len(leaders) == 1) == alone and shown == true
