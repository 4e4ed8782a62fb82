"""The class that is looked for, and the others, as the pictures name and mark them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, MUTED, SAMPLE
from mlviz.wording import named, shortened


@dataclass(frozen=True)
class Side:
    name: str
    color: str
    shape: str = "circle"


@dataclass(frozen=True)
class Sides:
    negative: Side
    positive: Side
    # The positive class, in a sentence.
    spoken: str

    @classmethod
    def of(cls, names: Sequence[str], positive: int) -> Self:
        def own(c: int) -> Side:
            if len(names) > len(CLASS_COLORS):
                return Side(shortened(names[c], 12), SAMPLE)
            return Side(shortened(names[c], 12), CLASS_COLORS[c], CLASS_SHAPES[c])

        others = own(1 - positive) if len(names) == 2 else Side("other", MUTED)
        return cls(others, own(positive), named(names[positive]))
