"""Luck among many tries: funds that flip coins, and features tested all at once."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ttest_ind

from mlviz.data.patterns import Floats
from mlviz.learners.columns import Bits

EXAMPLES_PER_CLASS = 25
# Counts of years, as years by funds.
Years = NDArray[np.int16]


@lru_cache(maxsize=32)
def feature_p_values(features: int, real: int, effect: float, seed: int) -> Floats:
    """A t-test of each Gaussian feature: does its mean differ between two classes?

    It does for the first `real`, by `effect` standard deviations. More features leave the earlier
    ones as they were.
    """
    values = np.random.default_rng(seed).standard_normal((features, 2, EXAMPLES_PER_CLASS))
    values[:real, 1] += effect
    return ttest_ind(values[:, 0], values[:, 1], axis=1).pvalue


@dataclass(frozen=True)
class Correction:
    name: str
    # Ranks 1 to m, and alpha -> the cutoff for the p-value of each rank, smallest first.
    cutoffs: Callable[[Floats, float], Floats]

    def discoveries(self, p_values: Floats, alpha: float) -> Bits:
        """The last p-value that is within its cutoff passes, and so does every smaller one."""
        ranked = np.sort(p_values)
        within = ranked[ranked <= self.cutoffs(np.arange(1.0, len(ranked) + 1), alpha)]
        return p_values <= within.max(initial=-1)


CORRECTIONS = {
    "none": Correction("No correction", lambda ranks, alpha: np.full(len(ranks), alpha)),
    "bonferroni": Correction(
        "Bonferroni", lambda ranks, alpha: np.full(len(ranks), alpha / len(ranks))
    ),
    "benjamini-hochberg": Correction(
        "Benjamini-Hochberg", lambda ranks, alpha: alpha * ranks / len(ranks)
    ),
}


@dataclass(frozen=True)
class Verdicts:
    """Which hypotheses passed, beside which are real."""

    passed: Bits
    real: Bits

    @property
    def found(self) -> Bits:
        return self.passed & self.real

    @property
    def false(self) -> Bits:
        return self.passed & ~self.real

    @property
    def missed(self) -> Bits:
        return ~self.passed & self.real

    @property
    def dismissed(self) -> Bits:
        return ~self.passed & ~self.real


def p_any_perfect(funds: int, years: int) -> float:
    """1 - (1 - 2^-years)^funds, in logarithms: past 53 years, 1 - 2^-years would round to 1."""
    return -math.expm1(funds * math.log1p(-(0.5**years)))


@dataclass(frozen=True)
class Market:
    """Funds with no skill at all: each year, a fair coin says whether one beats the market.

    `wins[t, f]` counts the years, of the first t, in which fund f beat it.
    """

    wins: Years

    @property
    def leads(self) -> Years:
        """Years won minus years lost."""
        return 2 * self.wins - np.arange(len(self.wins), dtype=np.int16)[:, None]

    def unbeaten(self, year: int) -> int:
        return int((self.wins[year] == year).sum())

    def leaders(self, year: int) -> Bits:
        """The funds with the best record so far."""
        return self.wins[year] == self.wins[year].max()


def flip_market(funds: int, years: int, seed: int) -> Market:
    """More funds, or more years, leave the earlier ones' flips as they were."""
    flips = [np.random.default_rng([seed, year]).random(funds) < 0.5 for year in range(years)]
    return Market(np.cumsum([np.zeros(funds, dtype=bool), *flips], axis=0, dtype=np.int16))
