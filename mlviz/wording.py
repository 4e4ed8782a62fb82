"""How numbers and lists are worded, in sentences and in pictures alike."""

import math
from collections.abc import Iterable, Mapping
from typing import TypeVar

K = TypeVar("K")
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def percent(share: float, digits: int = 0) -> str:
    """Takes one more digit where it would round to 0% or 100% what is not exactly that."""
    half = 0.005 / 10**digits
    if 0 < share <= half or 1 - half <= share < 1:
        share, digits = min(max(share, half / 5), 1 - half / 5), digits + 1
    return f"{share:z,.{digits}%}".replace("-", "−")


def as_shown(share: float, digits: int = 0) -> float:
    """The share that a reader takes from `percent`. Judge and add these, not the unrounded ones."""
    return round(float(percent(share, digits)[:-1].replace("−", "-").replace(",", "")) / 100, 12)


def percents(shares: Iterable[float], digits: int = 0) -> list[str]:
    """The parts of a whole, rounded so that they add up to 100%."""
    exact = [share * 100 * 10**digits for share in shares]
    parts = [math.floor(part) for part in exact]
    by_remainder = sorted(range(len(parts)), key=lambda i: parts[i] - exact[i])
    for place in by_remainder[: 100 * 10**digits - sum(parts)]:
        parts[place] += 1
    return [f"{part / 10**digits:.{digits}f}%" for part in parts]


def highest(values: Mapping[K, float]) -> list[K]:
    """All that tie for first place. Values that differ only by floating-point error tie."""
    top = max(values.values())
    return [key for key, value in values.items() if math.isclose(value, top, abs_tol=1e-12)]


def lowest(values: Mapping[K, float]) -> list[K]:
    return highest({key: -value for key, value in values.items()})


def exact_percent(value: float) -> str:
    """Unrounded, for a setting such as epsilon."""
    return f"{100 * value:.10f}".rstrip("0").rstrip(".") + "%"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(names: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def capitalized(text: str) -> str:
    """For the start of a sentence. Unlike `str.capitalize`, it keeps the capitals of "the SVM"."""
    return text[:1].upper() + text[1:]


def shortened(text: str, most: int = 24) -> str:
    """Cut in the middle, since long names often differ only at the end."""
    text = " ".join(text.split())
    tail = most // 3
    return text if len(text) <= most else f"{text[: most - tail - 1]}…{text[-tail:]}"


def named(name: str) -> str:
    """A class in a sentence. Bare, a name such as "0" or "no disease" would read as a count."""
    return name if len(name) == 1 and name.isalpha() else f"“{shortened(name)}”"


def live(done: int, asked: int) -> str:
    return f"{asked} live runs" if done == asked else f"{done} of {asked} live runs so far"


def power_of_ten(exponent: int) -> str:
    return f"{10**exponent:,}" if 0 <= exponent <= 3 else f"10{str(exponent).translate(RAISED)}"


def scientific(log10: float, digits: int = 2) -> str:
    exponent = math.floor(log10)
    # Rounding may carry into the exponent.
    leading, carry = f"{10 ** (log10 - exponent):.{digits - 1}e}".split("e")
    return f"{leading} × 10{str(exponent + int(carry)).translate(RAISED)}"


def magnitude(log10: float) -> str:
    """A count known by its logarithm: in full below a billion, and to two digits above."""
    return f"{round(10**log10):,}" if log10 < 9 else scientific(log10)


def roughly(log10: float) -> str:
    """To two digits, at any size."""
    return "about " + magnitude(log10 if log10 >= 9 else math.log10(float(f"{10**log10:.2g}")))


def decimal(value: float, digits: int = 2) -> str:
    return f"{value:z,.{digits}f}".replace("-", "−")


def figure(value: float, digits: int = 3) -> str:
    """To so many significant digits, in any units."""
    if value and not 1e-4 <= abs(value) < 1e9:
        leading, power = scientific(math.log10(abs(value)), digits).split(" × ")
        return f"{figure(math.copysign(float(leading), value), digits)} × {power}"
    return f"{float(f'{value:.{digits}g}'):z,.15g}".replace("-", "−")
