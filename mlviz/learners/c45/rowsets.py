"""Sets of training rows as bits, 64 to a word, so that counting them is AND and a bit count."""

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.columns import Bits, Ints

# The last axis holds one set. Bits past the last row are always zero.
RowSets = NDArray[np.uint64]


def pack(flags: Bits) -> RowSets:
    *shape, n = flags.shape
    padded = np.zeros((*shape, n + -n % 64), dtype=bool)
    padded[..., :n] = flags
    return np.packbits(padded, axis=-1).view(np.uint64)


def unpack(sets: RowSets, n: int) -> Bits:
    return np.unpackbits(sets.view(np.uint8), axis=-1, count=n).view(bool)


def count(sets: RowSets) -> Ints:
    return np.bitwise_count(sets).sum(axis=-1, dtype=np.intp)
