"""Every conjunction over the shapes, and which of them still fit as labeled shapes arrive."""

from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mlviz.lessons.concepts.compute.shapes import FEATURES, SHAPES, Mask, members

# Each feature is held to one value or left free. The shortest come first.
HYPOTHESES = sorted(
    (tuple(filter(None, each)) for each in product(*(("", *v) for v in FEATURES.values()))),
    key=len,
)
# Hypotheses by shapes.
ANSWERS = np.array(
    [members(h, "and") if h else np.ones(len(SHAPES), dtype=bool) for h in HYPOTHESES]
)


@dataclass(frozen=True)
class Game:
    conditions: tuple[str, ...]
    labels: Mask
    # The shapes' numbers, as they arrive.
    order: NDArray[np.intp]
    # Row i marks the hypotheses that agree with the first i examples.
    fitting: Mask


def hide_concept(join: str, seed: int) -> Game:
    """Hides a concept of two conditions, on different features."""
    rng = np.random.default_rng(seed)
    pairs = [h for h in HYPOTHESES if len(h) == 2]
    conditions = pairs[rng.integers(len(pairs))]
    labels = members(conditions, join)
    # Both classes are equally likely to come next at first, or "no" would be a safe guess.
    chances = np.where(labels, 1 / labels.sum(), 1 / (~labels).sum()) / 2
    order = both_classes_first(rng.choice(len(SHAPES), len(SHAPES), False, chances), labels)
    agrees = (ANSWERS[:, order] == labels[order]).T
    fitting = np.logical_and.accumulate([np.ones(len(HYPOTHESES), dtype=bool), *agrees])
    return Game(conditions, labels, order, fitting)


def both_classes_first(order: NDArray[np.intp], labels: Mask) -> NDArray[np.intp]:
    """The same order, but for its first negative and first positive example, which now lead."""
    _, firsts = np.unique(labels[order], return_index=True)
    return np.concatenate([order[firsts], np.delete(order, firsts)])
