"""Rounds the terms of an error so that, as shown, they add up to it."""

import math
from collections.abc import Mapping

from mlviz.experiments.bias_variance import Decomposition
from mlviz.wording import percent, roughly

DIGITS = 3

# From here on, the digits that a sum needs would mean nothing.
HUGE = 100


def figure(value: float, digits: int = DIGITS) -> str:
    return f"{value:.{digits}f}" if value < HUGE else roughly(math.log10(value))


def adding_up(first: float, second: float, third: float, digits: int) -> list[float]:
    """The three terms, and then their total.

    The first and the total are rounded as usual. So are the other two, unless the sum needs one of
    them rounded the other way. None moves by a whole last digit, and a zero stays zero.

    >>> adding_up(0.16, 0.0014, 0.1564, 3)
    [0.16, 0.002, 0.156, 0.318]
    """

    def units(value: float) -> int:
        # Halves all go up, whatever floating point did to them.
        return math.floor(value * 10**digits + 0.5 + 1e-9)

    one, total = units(first), units(first + second + third)
    two = units(((total - one) / 10**digits + second - third) / 2)
    return [count / 10**digits for count in (one, two, total - one - two, total)]


def squared_sum(terms: Mapping[str, float]) -> dict[str, str]:
    """Noise + bias + variance = error, in writing."""
    shown = adding_up(terms["noise"], terms["bias"], terms["variance"], DIGITS)
    names = ("noise", "bias", "variance", "error")
    return {name: f"{value:.{DIGITS}f}" for name, value in zip(names, shown, strict=True)}


def zero_one_sum(split: Decomposition) -> dict[str, str]:
    """Bias + hurts − helps = error, and hurts − helps = net, in writing."""
    digits = DIGITS
    # An error that is not zero must not read as zero.
    while 0 < split.error < 0.5 / 10**digits:
        digits += 1
    bias, hurts, helps, error = adding_up(
        split.bias, split.variance + split.lucky, -split.lucky, digits
    )
    shown = {"bias": bias, "hurts": hurts, "helps": -helps, "net": error - bias, "error": error}
    return {name: percent(share, digits - 2) for name, share in shown.items()}
