"""What a cell's text stands for: a number, a truth value, a place in an order."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
# False, then true.
TRUTHS = (
    ("false", "true"),
    ("no", "yes"),
    ("n", "y"),
    ("f", "t"),
    ("0", "1"),
    ("falsch", "wahr"),
    ("faux", "vrai"),
    ("falso", "verdadero"),
)
SCALES = (
    "none, very low, low, mild, med, mid, medium, moderate, normal, high, severe, very high",
    "tiny, xs, small, s, short, med, medium, m, big, large, l, tall, long, xl, huge, xxl",
    "freezing, cold, cool, mild, warm, hot",
    "never, rarely, seldom, sometimes, often, usually, always",
    "very bad, bad, poor, fair, ok, average, good, very good, great, excellent",
    "strongly disagree, disagree, neutral, agree, strongly agree",
    "child, young, teen, adult, middle, old, senior",
    "monday, tuesday, wednesday, thursday, friday, saturday, sunday",
    "mon, tue, wed, thu, fri, sat, sun",
    "jan, feb, mar, apr, may, jun, jul, aug, sep, oct, nov, dec",
    "january, february, march, april, may, june, july, august, september, october, november, "
    "december",
)


def folded(text: str) -> str:
    """The same for spellings that differ only in letter case or spacing."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def listed(names: Sequence[str], most: int = 8) -> str:
    shown = ", ".join(name[:40] for name in names[:most])
    return shown if len(names) <= most else f"{shown} and {len(names) - most:,} more"


def spelled(value: object) -> str:
    """A value as a cell's text. A number reads back exactly."""
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, float | np.floating):
        return repr(float(value)).removesuffix(".0")
    return str(value)


def plain_numbers(cells: pd.Series) -> pd.Series | None:
    """The cells as numbers, or None unless every one is a number or a gap."""
    text = pa.array(cells)
    try:
        # Arrow goes on to the end before it reports a failure.
        text[:20].cast(pa.float64())
        numbers = text.cast(pa.float64()).to_numpy(zero_copy_only=False)
    except pa.ArrowInvalid:
        return None
    return pd.Series(np.where(np.isinf(numbers), np.nan, numbers), cells.index, copy=False)


def as_numbers(cells: pd.Series) -> pd.Series:
    """NaN wherever a cell is not a finite number."""
    numbers = plain_numbers(cells)
    if numbers is None:
        numbers = plain_numbers(cells.where(cells.str.fullmatch(NUMBER)))
    return numbers


def boolean_order(values: Sequence[str]) -> tuple[str, str] | None:
    """False and true as these values spell them, if that is what they are."""
    own = {folded(value): value for value in values}
    for no, yes in TRUTHS:
        if len(own) == len(values) and own.keys() <= {no, yes}:
            return own.get(no, no), own.get(yes, yes)
    return None


def likely_order(values: Iterable[str]) -> list[str]:
    """By a familiar scale, or else by the first number in each, and then by the alphabet."""
    keys = {value: folded(value) for value in values}
    for scale in (*TRUTHS, *(scale.split(", ") for scale in SCALES)):
        if all(key in scale for key in keys.values()):
            return sorted(keys, key=lambda value: scale.index(keys[value]))

    def place(value: str) -> tuple[str, float, int, str]:
        key = keys[value]
        side = key.startswith((">", "≥", "over ")) - key.startswith(("<", "≤", "under "))
        rest = re.sub(r"^(?:[<>≤≥=$€£ ]|over |under )+", "", key)
        number = re.search(rf"(?:^|(?![+-])){NUMBER}", rest)
        if number is None:
            return key, 0, 0, value
        return rest[: number.start()], float(number[0]), side, value

    return sorted(keys, key=place)
