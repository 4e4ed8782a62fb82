"""Wrong labels, put in on purpose."""

import numpy as np

from mlviz.data.patterns import Classes


def flip_labels(classes: Classes, share: float, count: int, rng: np.random.Generator) -> Classes:
    """Gives a share of the rows another of the `count` classes, at random.

    The flips are evenly spaced, so that every prefix has its share: at 0.1, each tenth row.
    Shuffle the rows first.
    """
    if count < 2:
        return classes
    due = np.floor(np.arange(len(classes) + 1) * share + 1e-9)
    others = (classes + rng.integers(1, count, len(classes))) % count
    return np.where(np.diff(due) > 0, others, classes)
