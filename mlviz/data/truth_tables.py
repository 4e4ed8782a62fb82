"""Every combination of a few yes-or-no features, and some concepts over four of them."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.bool_]


def every_example(features: int) -> Bits:
    """Row i is the number i in binary."""
    return (np.arange(2**features)[:, None] >> np.arange(features)[::-1] & 1).astype(bool)


@dataclass(frozen=True)
class TruthTable:
    name: str
    words: str
    features: tuple[str, ...]
    class_names: tuple[str, str]
    rule: Callable[..., Bits]

    @property
    def X(self) -> Bits:
        return every_example(len(self.features))

    @property
    def y(self) -> NDArray[np.intp]:
        return self.rule(*self.X.T).astype(np.intp)


TRUTH_TABLES = {
    "spam": TruthTable(
        "Spam",
        "Mail is spam if a stranger sends a link or a prize.",
        ("long", "link", "stranger", "prize"),
        ("fine", "spam"),
        lambda long, link, stranger, prize: stranger & (link | prize),
    ),
    "commute": TruthTable(
        "Bus or bike",
        "You bike on workdays if it is dry, and on other days if a friend comes.",
        ("workday", "dry", "friend", "windy"),
        ("bus", "bike"),
        lambda workday, dry, friend, windy: (workday & dry) | (~workday & friend),
    ),
    "xor": TruthTable(
        "XOR",
        "The class is x1 XOR x2.",
        ("x1", "x2", "x3", "x4"),
        ("false", "true"),
        lambda x1, x2, x3, x4: x1 ^ x2,
    ),
}
