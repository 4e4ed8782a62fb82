"""What a visitor drew, as text short enough for a link. ui/assets/drawing.js speaks it too.

The form is `ADDED` or `ADDED.ERASED`, in URL-safe base 64. Each added point takes five digits:
13 bits of x and 13 of y across the box, then 4 bits of class. ERASED has one bit for each of the
data set's own points, lowest bit first, or is `~` for all of them.
"""

import re
import string
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from mlviz.errors import InputError

MAX_POINTS = 5000
STEPS = 8191
ALL_ERASED = "~"
BLANK = f".{ALL_ERASED}"
DIGITS = np.frombuffer(
    (string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_").encode(), np.uint8
)
VALUES = np.zeros(128, dtype=np.int64)
VALUES[DIGITS] = np.arange(64)
SHIFTS = np.array([24, 18, 12, 6, 0])
FORM = re.compile(r"([\w-]*)(?:\.(~|[\w-]{0,834}))?", re.ASCII)


def _values(text: str) -> NDArray[np.int64]:
    return VALUES[np.frombuffer(text.encode(), np.uint8)]


def encode_points(unit_points: NDArray[np.float64], classes: NDArray[np.intp]) -> str:
    x, y = np.rint(np.clip(unit_points, 0, 1) * STEPS).astype(np.int64).T
    packed = x << 17 | y << 4 | classes
    return DIGITS[packed[:, None] >> SHIFTS & 63].tobytes().decode()


def too_many_points() -> InputError:
    return InputError(f"A drawing holds at most {MAX_POINTS:,} points. Erase some to add more.")


@dataclass(frozen=True)
class Drawing:
    unit_points: NDArray[np.float64]
    classes: NDArray[np.intp]
    erased: str

    # One click checks and reads the same text several times.
    @classmethod
    @lru_cache(maxsize=2)
    def read(cls, text: str) -> Self:
        form = FORM.fullmatch(text)
        if not form or len(form[1]) % 5:
            raise InputError("The drawn points are damaged. Copy the link again, all of it.")
        if len(form[1]) > 5 * MAX_POINTS:
            raise too_many_points()
        packed = (_values(form[1]).reshape(-1, 5) << SHIFTS).sum(axis=1)
        unit_points = np.column_stack([packed >> 17, packed >> 4 & STEPS]) / STEPS
        return cls(unit_points, packed & 15, form[2] or "")

    def kept(self, count: int) -> NDArray[np.bool_]:
        """Which of a data set's `count` points are still there."""
        if self.erased == ALL_ERASED:
            return np.zeros(count, dtype=bool)
        if not self.erased:
            return np.ones(count, dtype=bool)
        bits = (_values(self.erased)[:, None] >> np.arange(6) & 1).ravel()[:count]
        return np.pad(bits, (0, count - len(bits))) == 0
