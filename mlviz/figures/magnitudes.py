"""Counts known by their logarithms, in words and on axes."""

import math

from mlviz.figures.scene import Axis

RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def power_of_ten(exponent: int) -> str:
    return f"{10**exponent:,}" if 0 <= exponent <= 3 else f"10{str(exponent).translate(RAISED)}"


def scientific(log10: float) -> str:
    exponent = math.floor(log10)
    # Rounding may carry into the exponent.
    leading, carry = f"{10 ** (log10 - exponent):.1e}".split("e")
    return f"{leading} × {power_of_ten(exponent + int(carry))}"


def magnitude(log10: float) -> str:
    """In full below a billion, and to two digits above."""
    return f"{round(10**log10):,}" if log10 < 9 else scientific(log10)


def roughly(log10: float) -> str:
    """To two digits, at any size."""
    return "about " + magnitude(log10 if log10 >= 9 else math.log10(float(f"{10**log10:.2g}")))


def examples_axis(highest: float, title: str = "Training examples (log scale)") -> Axis:
    """For coordinates that are log10 of a count, from 0 to `highest`."""
    every = next(step for step in (1, 2, 3, 6, 12, math.ceil(highest)) if highest <= 7 * step)
    return Axis(title, ticks={e: power_of_ten(e) for e in range(0, int(highest) + 1, every)})


def share(value: float) -> str:
    """A setting such as epsilon as a percentage, unrounded."""
    return f"{100 * value:.10f}".rstrip("0").rstrip(".") + "%"
