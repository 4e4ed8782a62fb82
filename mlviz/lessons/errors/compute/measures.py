"""What scores are worth: at one threshold, at all of them, and read as probabilities."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import beta, binom

from mlviz.learners.columns import Bits, Ints, Matrix

BINS = 10
# The cheapest threshold is sought among these.
THRESHOLDS = np.arange(1001) / 1000
MOST_LUCK = 0.05


class Confusion(NamedTuple):
    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / sum(self)

    @property
    def recall(self) -> float:
        return self.tp / (self.tp + self.fn)

    @property
    def false_alarm_rate(self) -> float:
        return self.fp / (self.fp + self.tn)

    @property
    def precision(self) -> float | None:
        return self.tp / (self.tp + self.fp) if self.tp + self.fp else None


class Piles:
    """The scores of the positive examples, and of the others. Neither pile is empty."""

    def __init__(self, scores: Matrix, is_positive: Bits) -> None:
        self.positive, self.negative = np.sort(scores[is_positive]), np.sort(scores[~is_positive])

    def alarms(self, thresholds: Any) -> tuple[Ints, Ints]:
        """The true ones and the false. A score that reaches the threshold raises one."""
        hits, false = (len(p) - p.searchsorted(thresholds) for p in (self.positive, self.negative))
        return hits, false

    def confusion(self, threshold: float) -> Confusion:
        tp, fp = map(int, self.alarms(threshold))
        return Confusion(tp, fp, len(self.positive) - tp, len(self.negative) - fp)

    def _sweep(self) -> tuple[Ints, Ints]:
        """`alarms` at each different score, from the top down. Tied scores come in together."""
        return self.alarms(np.unique(np.r_[self.positive, self.negative])[::-1])

    def roc(self) -> tuple[Matrix, Matrix]:
        """False alarm rates, and recalls."""
        hits, false = self._sweep()
        return np.r_[0, false] / len(self.negative), np.r_[0, hits] / len(self.positive)

    def precision_recall(self) -> tuple[Matrix, Matrix]:
        """Recalls, and precisions."""
        hits, false = self._sweep()
        return hits / len(self.positive), hits / (hits + false)

    def auc(self) -> float:
        rates, recalls = self.roc()
        return float(np.trapezoid(recalls, rates))

    def costs(self, thresholds: Any, miss: float) -> Matrix:
        """A false alarm costs 1."""
        hits, false = self.alarms(thresholds)
        return (false + miss * (len(self.positive) - hits)).round(9)

    def cheapest(self, miss: float) -> float:
        """Of several that tie, the middle one."""
        costs = self.costs(THRESHOLDS, miss)
        best = THRESHOLDS[costs == costs.min()]
        return float(best[len(best) // 2])


@dataclass(frozen=True)
class Reliability:
    """For each tenth of the range of scores that has any examples."""

    counts: Ints
    positives: Ints
    promised: Matrix

    @classmethod
    def of(cls, scores: Matrix, is_positive: Bits) -> "Reliability":
        bins = bin_of(scores)
        counts, positives, sums = (np.bincount(bins, w) for w in (None, is_positive, scores))
        used = counts > 0
        return cls(counts[used], positives[used].astype(np.intp), sums[used] / counts[used])

    @property
    def found(self) -> Matrix:
        return self.positives / self.counts

    @property
    def mean_gap(self) -> float:
        return float(np.average(np.abs(self.found - self.promised), weights=self.counts))

    @property
    def intervals(self) -> tuple[Matrix, Matrix]:
        """Clopper and Pearson's. One misses its group's promise just when `luck` is too low."""
        tail, others = MOST_LUCK / (2 * len(self.counts)), self.counts - self.positives
        lows, highs = (
            beta.ppf(tail, self.positives, others + 1),
            beta.isf(tail, self.positives + 1, others),
        )
        return np.where(self.positives, lows, 0), np.where(others, highs, 1)

    @property
    def luck(self) -> Matrix:
        """About the chance that honest scores stray as far in any of the bins, either way."""
        fewer = binom.cdf(self.positives, self.counts, self.promised)
        more = binom.sf(self.positives - 1, self.counts, self.promised)
        return np.minimum(2 * len(self.counts) * np.minimum(fewer, more), 1)


def bin_of(scores: Matrix) -> Ints:
    return np.minimum((scores * BINS).round(9).astype(np.intp), BINS - 1)
