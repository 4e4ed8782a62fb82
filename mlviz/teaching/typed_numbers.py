"""A number as a student typed it."""

import re
from decimal import Decimal

from mlviz.teaching.homework import ROUNDING

LONGEST = 60
PLAIN = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?", re.ASCII)
GROUPED = r"[-+]?[1-9]\d{0,2}(?:%s\d{3})+(?:%s\d*)?"
# For the page, which warns of anything else.
LOOKS_LIKE_ONE = (
    r"^(?=.*\d)[-+−–\s]*\d*(?:[.,'’\s]\d{3})*[.,]?\d*\s*"
    r"(?:(?:[eE]|[x×*]\s*10\^?)[-+−⁻]?[\d⁰¹²³⁴-⁹]+)?\s*%?\s*$"
)
SIGNS = str.maketrans("−–⁻⁰¹²³⁴⁵⁶⁷⁸⁹％", "---0123456789%", "'’")


def readings(typed: str) -> list[Decimal]:
    """All that it may mean: "1,250" is a thousand and more to some, and one and a bit to others.

    >>> [str(number) for number in readings("85,5 %")]
    ['0.855']
    """
    if len(typed) > LONGEST:
        return []
    text = re.sub(r"[x×*]10\^?", "e", "".join(typed.translate(SIGNS).lower().split()))
    text, shift = text.removesuffix("%"), -2 * text.endswith("%")
    spellings = [text.replace(",", ".")]
    for group, point in (",", "."), (".", ","):
        if re.fullmatch(GROUPED % (re.escape(group), re.escape(point)), text, re.ASCII):
            spellings.append(text.replace(group, "").replace(point, "."))
    return [Decimal(each).scaleb(shift) for each in spellings if PLAIN.fullmatch(each)]


def is_right(typed: Decimal, right: float, tolerance: float | None) -> bool:
    """With no tolerance, a count must be exact. Any other may be rounded to two digits or more."""
    if tolerance is None:
        _, digits, exponent = typed.as_tuple()
        is_rounded = not isinstance(right, int) and (len(digits) > 1 or int(exponent) <= -2)
        tolerance = float(Decimal("0.5").scaleb(int(exponent))) if is_rounded else 0
    return abs(float(typed) - right) <= min(tolerance, 1e300) + ROUNDING * abs(right)
