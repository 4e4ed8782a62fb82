"""A chart's scales: their ends, their ticks, and where on them a value falls."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from mlviz.figures.scene import Axis
from mlviz.wording import exact_percent, power_of_ten

MOST_GAPS = 6


@dataclass(frozen=True)
class Scale:
    """Everything is given in the data's own units. Without `ticks`, the canvas picks round ones."""

    title: str
    low: float
    high: float
    ticks: Mapping[Any, str] | None = None
    log: bool = False
    # Room beyond the two ends, as shares of the length between them.
    margins: tuple[float, float] = (0.04, 0.04)

    def at(self, values: Any) -> Any:
        values = np.asarray(values, dtype=float)
        return np.log10(values) if self.log else values

    def with_margins(self, below: float, above: float) -> Self:
        return replace(self, margins=(below, above))

    @property
    def edges(self) -> tuple[float, float]:
        low, high = self.at([self.low, self.high]).tolist()
        length = high - low or 1
        return low - self.margins[0] * length, high + self.margins[1] * length

    @property
    def axis(self) -> Axis:
        ticks = self.ticks and {float(self.at(value)): text for value, text in self.ticks.items()}
        return Axis(self.title, ticks=ticks)


def numbered(values: Iterable[float]) -> dict[float, str]:
    return {value: f"{value:,.10g}" for value in values}


def percent_scale(title: str, low: float = 0, high: float = 1) -> Scale:
    step = next((s for s in (1, 2, 5, 10, 20) if 100 * (high - low) <= MOST_GAPS * s), 25)
    shares = [p / 100 for p in range(0, 101, step) if low - 1e-9 <= p / 100 <= high + 1e-9]
    return Scale(title, low, high, {share: exact_percent(share) for share in shares})


def log_scale(title: str, low: float, high: float, ticks: Mapping[Any, str] | None = None) -> Scale:
    """By default, ticks are at as many powers of ten as fit."""
    first, last = math.ceil(math.log10(low) - 1e-9), math.floor(math.log10(high) + 1e-9)
    every = max(1, math.ceil((last - first) / MOST_GAPS))
    powers = {10.0**e: power_of_ten(e) for e in range(first, last + 1) if e % every == 0}
    return Scale(f"{title} (log scale)", low, high, ticks or powers, log=True)


def named_scale(title: str, names: Sequence[Any]) -> Scale:
    """Name number i stands at i."""
    return Scale(title, -0.5, len(names) - 0.5, dict(enumerate(map(str, names))), margins=(0, 0))
