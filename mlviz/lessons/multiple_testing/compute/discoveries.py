"""Many significance tests at once, and three rules for which of them to believe."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.stats import ttest_ind

from mlviz.data.patterns import Floats

Mask = NDArray[np.bool_]

EXAMPLES_PER_CLASS = 25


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

    def discoveries(self, p_values: Floats, alpha: float) -> Mask:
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

    passed: Mask
    real: Mask

    @property
    def found(self) -> Mask:
        return self.passed & self.real

    @property
    def false(self) -> Mask:
        return self.passed & ~self.real

    @property
    def missed(self) -> Mask:
        return ~self.passed & self.real

    @property
    def dismissed(self) -> Mask:
        return ~self.passed & ~self.real
