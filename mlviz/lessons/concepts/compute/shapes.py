"""A feature space small enough to see whole: 36 shapes, and the concepts built over them."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
# A value for each feature, in the order of FEATURES.
Shape = tuple[str, ...]

FEATURES = {
    "size": ("small", "large"),
    "fill": ("solid", "hollow"),
    "color": ("blue", "orange", "green"),
    "outline": ("circle", "square", "triangle"),
}
SHAPES: list[Shape] = list(product(*FEATURES.values()))
# For each value, which of the shapes have it.
HAS: dict[str, Mask] = {
    value: np.array([value in shape for shape in SHAPES])
    for values in FEATURES.values()
    for value in values
}
# The shapes as yes-or-no inputs. A feature with two values needs only one.
INPUTS = (*FEATURES["color"], *FEATURES["outline"], "large", "solid")
BITS = np.column_stack([HAS[value] for value in INPUTS]).astype(int)


def members(conditions: Sequence[str], join: str) -> Mask:
    """Which shapes belong to a concept."""
    return joined(np.array([HAS[value] for value in conditions]), join)


def joined(met: Mask, join: str) -> Mask:
    """`met` has a row for each condition. "and-or" is (A and B) or C."""
    if join == "and-or":
        return np.asarray(met[:2].all(axis=0) | met[2:].any(axis=0))
    count = met.sum(axis=0)
    return {"and": count == len(met), "or": count > 0, "one": count == 1}[join]


def in_words(conditions: Sequence[str], join: str) -> str:
    if join == "one" and len(conditions) > 1:
        return f"exactly one of {', '.join(conditions)}"
    if join == "and-or" and len(conditions) == 3:
        return "({} AND {}) OR {}".format(*conditions)
    return (" OR " if join == "or" else " AND ").join(conditions) or "any shape"
