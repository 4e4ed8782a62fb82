"""Entropy and information gain, in bits. Axes beyond those described hold many cases at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import entr, xlogy


def entropy(counts: NDArray[Any]) -> Any:
    """−Σ p lg p, where the shares p are those of the counts down the first axis."""
    return entr(counts / counts.sum(axis=0)).sum(axis=0) / np.log(2)


def total_entropy(*counts: Any) -> Any:
    """N times the entropy of N examples with these class counts c: N lg N − Σ c lg c."""
    total = xlogy(sum(counts), sum(counts))
    for count in counts:
        total = total - xlogy(count, count)
    return total / np.log(2)


def information_gain(counts: NDArray[Any]) -> Any:
    """H(class) − H(class | value), where `counts[v, c]` examples have value v and class c.

    That is the mutual information, Σ p(v, c) lg(p(v, c) / p(v) p(c)).
    """
    total = counts.sum(axis=(0, 1))
    margins = counts.sum(axis=1, keepdims=True) * counts.sum(axis=0)
    # Both sides of this ratio are whole numbers, so for a useless feature it is exactly 1 and the
    # gain exactly 0. A difference of entropies can leave 1e-16, which would pass for a gain.
    ratios = counts * total / np.maximum(margins, 1)
    return xlogy(counts, ratios).sum(axis=(0, 1)) / total / np.log(2)


def boolean_gains(X: NDArray[np.bool_], y: NDArray[np.intp]) -> NDArray[np.float64]:
    """The information gain of each column of `X` about the classes `y`."""
    in_class = (np.unique(y)[:, None] == y).astype(float)
    return information_gain(np.array([in_class @ ~X, in_class @ X]))
