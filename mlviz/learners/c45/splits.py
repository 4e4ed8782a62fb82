"""Which test to put at a node: of those with at least average gain, the best gain ratio."""

import numpy as np

from mlviz.learners.c45.table import Condition, Test, TrainingSet
from mlviz.learners.columns import Ints, Matrix

MIN_BRANCH = 2
MIN_GAP = 1e-5
SLACK = 1e-3
TIED_RATIO = 1e-6
# Gains closer than this differ only by rounding.
ROUNDING = 1e-12


class SplitChooser:
    """Chooses tests for any rows of one training set.

    `bits` is `information.total_entropy`, looked up in a table of i lg i for speed.
    """

    def __init__(self, data: TrainingSet) -> None:
        self.data = data
        n = len(data.classes)
        self.i_lg_i = np.arange(n + 1) * np.log2(np.maximum(np.arange(n + 1), 1))

        nominal = np.array([column.kind == "nominal" for column in data.columns])
        self.discrete, self.continuous = np.flatnonzero(nominal), np.flatnonzero(~nominal).tolist()
        self.distinct = {j: np.unique(data.matrix[:, j]) for j in self.continuous}
        # A feature measured in small units would otherwise have no gap wide enough to cut.
        self.min_gap = {j: MIN_GAP * min(1, np.ptp(v)) for j, v in self.distinct.items()}

        # Number every (class, discrete feature, value), so that one bincount tallies them all.
        n_values = np.array([max(len(column.values), 1) for column in data.columns])
        widths = n_values[nominal]
        self.starts, self.width = np.cumsum(widths) - widths, int(widths.sum())
        codes = data.matrix[:, nominal].astype(np.intp, order="C")
        self.cells = codes + self.starts + self.width * data.classes[:, None]

        # A feature with a value for nearly every row has a huge gain, which would skew the average.
        many_valued = nominal & (n_values >= 0.3 * n)
        self.averaged = ~many_valued | many_valued.all()

    def best_test(self, rows: Ints, counts: Ints) -> Test:
        """One condition per branch, or none if these rows should be a leaf."""
        n_features = len(self.data.columns)
        entropy = float(self.bits(counts)) / len(rows)
        # A feature that is no candidate keeps a gain of minus infinity.
        gain, split_entropy = np.full(n_features, -np.inf), np.zeros(n_features)
        thresholds = np.zeros(n_features)
        if self.discrete.size:
            gain[self.discrete], split_entropy[self.discrete] = self.by_value(rows, entropy)
        for j in self.continuous:
            if cut := self.by_threshold(j, rows, counts, entropy):
                gain[j], split_entropy[j], thresholds[j] = cut

        gains = gain[self.averaged & (gain > -np.inf)]
        if not gains.size:
            return ()
        average = gains.sum() / gains.size
        good = np.flatnonzero((gain >= average - SLACK) & (split_entropy > SLACK))
        if not good.size:
            return ()
        ratio = gain[good] / split_entropy[good]
        best = int(good[(ratio >= ratio.max() - TIED_RATIO).argmax()])

        column = self.data.columns[best]
        if column.kind == "nominal":
            return tuple(
                Condition.on(best, column, "=", code) for code in range(len(column.values))
            )
        t = float(thresholds[best])
        return Condition.on(best, column, "≤", t), Condition.on(best, column, ">", t)

    def by_value(self, rows: Ints, entropy: float) -> tuple[Matrix, Matrix]:
        """Every discrete feature's gain and split entropy, with one branch per value."""
        n, n_classes = len(rows), self.data.n_classes
        counts = np.bincount(self.cells[rows].ravel(), minlength=n_classes * self.width)
        counts = counts.reshape(n_classes, self.width)
        sizes = counts.sum(axis=0)
        gain = entropy - np.add.reduceat(self.bits(counts), self.starts) / n
        gain[np.add.reduceat(sizes >= MIN_BRANCH, self.starts) < 2] = -np.inf
        return gain, (self.i_lg_i[n] - np.add.reduceat(self.i_lg_i[sizes], self.starts)) / n

    def by_threshold(
        self, j: int, rows: Ints, counts: Ints, entropy: float
    ) -> tuple[float, float, float] | None:
        """The gain, split entropy and threshold of feature j's best cut, if it is worth making."""
        n = len(rows)
        values = self.data.matrix[:, j][rows]
        order = values.argsort()
        values = values[order]

        least = min(max(n / (10 * self.data.n_classes), MIN_BRANCH), 25)
        # A gap is named by the number of rows below it.
        gaps = np.flatnonzero(values[1:] - values[:-1] > self.min_gap[j]) + 1
        gaps = gaps[(gaps >= least) & (n - gaps >= least)]
        if not gaps.size:
            return None
        present = np.flatnonzero(counts)[:, None]
        below = (self.data.classes[rows[order]] == present).cumsum(axis=1).take(gaps - 1, axis=1)
        gains = entropy - (self.bits(below) + self.bits(counts[present] - below)) / n
        best = (gains >= gains.max() - ROUNDING).argmax()

        # The best of many gaps looks good by luck, so it pays for the bits that single it out.
        gain = gains[best] - np.log2(gaps.size) / n
        if gain <= ROUNDING:
            return None
        gap = gaps[best]
        low, high = values[gap - 1], values[gap]
        # Between adjacent floats, the midpoint may round up to the higher one.
        midpoint = min(low / 2 + high / 2, np.nextafter(high, low))
        threshold = self.distinct[j][self.distinct[j].searchsorted(midpoint, side="right") - 1]
        return gain, float(self.bits(np.array([gap, n - gap]))) / n, float(threshold)

    def bits(self, counts: Ints) -> Matrix:
        """Rows times entropy, for counts that run down the first axis."""
        return self.i_lg_i[counts.sum(axis=0)] - self.i_lg_i[counts].sum(axis=0)
