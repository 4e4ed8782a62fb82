"""C4.5's guess at how many errors a leaf or a rule will make on examples it has not seen."""

import numpy as np
from numpy.typing import ArrayLike

from mlviz.learners.columns import Matrix
from mlviz.learners.wilson import wilson_interval

CONFIDENCE = 0.25
# Release 8 interpolates the normal deviate from a table; the exact value would be 0.6745.
Z = 0.6925


def pessimistic_errors(rows: ArrayLike, wrong: ArrayLike) -> Matrix:
    """P(N, E): N times an upper confidence limit on the error rate, when E of N rows are wrong."""
    rows, wrong = np.asarray(rows), np.asarray(wrong)
    n = np.maximum(rows, 1)
    _, approximate = wilson_interval(np.minimum(wrong + 0.5, n), n, Z)
    flawless = 1 - CONFIDENCE ** (1 / n)
    return rows * np.where(wrong == rows, 1, np.where(wrong == 0, flawless, approximate))
