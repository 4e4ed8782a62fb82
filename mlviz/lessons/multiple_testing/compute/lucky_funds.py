"""Funds with no skill at all: each year, a fair coin says whether one beats the market."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
# Counts of years, as years by funds.
Years = NDArray[np.int16]


def p_any_perfect(funds: int, years: int) -> float:
    """1 - (1 - 2^-years)^funds, in logarithms: past 53 years, 1 - 2^-years would round to 1."""
    return -math.expm1(funds * math.log1p(-(0.5**years)))


@dataclass(frozen=True)
class Market:
    """`wins[t, f]` counts the years, of the first t, in which fund f beat the market."""

    wins: Years

    @property
    def leads(self) -> Years:
        """Years won minus years lost."""
        return 2 * self.wins - np.arange(len(self.wins), dtype=np.int16)[:, None]

    def unbeaten(self, year: int) -> int:
        return int((self.wins[year] == year).sum())

    def leaders(self, year: int) -> Mask:
        """The funds with the best record so far."""
        return self.wins[year] == self.wins[year].max()


def flip_market(funds: int, years: int, seed: int) -> Market:
    """More funds, or more years, leave the earlier ones' flips as they were."""
    flips = [np.random.default_rng([seed, year]).random(funds) < 0.5 for year in range(years)]
    return Market(np.cumsum([np.zeros(funds, dtype=bool), *flips], axis=0, dtype=np.int16))
