"""Four toys, described by one feature of each type. The shapes' tree follows the lecture's."""

from collections.abc import Sequence

import pandas as pd

CHOICES = {
    "color": ("red", "blue", "green"),
    "size": ("small", "medium", "large"),
    "shape": ("square", "triangle", "circle", "ellipse"),
    "grams": ("100", "200", "300", "400", "500"),
}
SHAPES = {"square": "polygon", "triangle": "polygon", "circle": "curved", "ellipse": "curved"}
SHAPES |= {"polygon": "closed", "curved": "closed"}
EXAMPLES = (
    ("green", "large", "circle", "500"),
    ("red", "medium", "triangle", None),
    ("blue", "medium", "square", "240"),
    ("red", "small", "circle", "100"),
)
CLASSES = (0, 1, 0, 1)
CLASS_NAMES = ("disliked", "liked")


def table(rows: Sequence[Sequence[str | None]]) -> pd.DataFrame:
    """The rows with each feature's type. None is a missing value."""
    types = {"size": pd.CategoricalDtype(CHOICES["size"], ordered=True), "grams": float}
    return pd.DataFrame(rows, columns=list(CHOICES), dtype=object).astype(types)
