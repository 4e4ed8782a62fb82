import random
import re

import pytest

from mlviz.teaching.typed_numbers import LONGEST, LOOKS_LIKE_ONE, is_right, readings
from mlviz.wording import percent, scientific


def counts(typed, right, tolerance=None):
    return any(is_right(each, right, tolerance) for each in readings(typed))


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        *((typed, 57) for typed in ["57", " 57 ", "57.0", "57,0", "+57", "57.", "5.7e1"]),
        *((typed, 0.855) for typed in ["0.855", "0,855", ".855", "85.5%", "85,5 %", "85.5\u00a0%"]),
        *((typed, 1263) for typed in ["1,263", "1.263", "1 263", "1'263"]),
        ("1,263", 1.263),
        ("1.234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("−0.31", -0.31),
        ("2.5 × 10⁻⁸", 2.5e-8),
        ("2.5x10^-8", 2.5e-8),
    ],
)
def test_a_number_counts_however_it_is_spelled(typed, right):
    assert counts(typed, right, 0)
    assert re.search(LOOKS_LIKE_ONE, typed)


@pytest.mark.parametrize(
    "typed", ["", "nan", "inf", "1_0", "57 or 58", "1,2,3", "0.8 0.9", "=57", "9" * 99]
)
def test_what_is_no_number_has_no_reading(typed):
    assert readings(typed) == []
    assert len(typed) > LONGEST or not re.search(LOOKS_LIKE_ONE, typed)


@pytest.mark.parametrize(
    ("typed", "right", "tolerance", "verdict"),
    [
        ("0.84", 0.85, 0.01, True),
        ("0.839", 0.85, 0.01, False),
        ("85", 0.85, 0.01, False),
        ("0,855", 855, 0, False),
        ("58", 57, None, False),
        ("5.7e2", 574, None, False),
        ("25%", 0.2549, None, True),
        ("26%", 0.2549, None, False),
        ("3%", 0.0312, None, True),
        ("1", 0.85, None, False),
        ("0", 0.3, None, False),
    ],
)
def test_the_tolerance_or_else_the_digits_typed_decide(typed, right, tolerance, verdict):
    assert counts(typed, right, tolerance) is verdict


def test_with_no_tolerance_what_the_page_shows_counts():
    rng = random.Random(0)
    for _ in range(300):
        share, log10 = rng.uniform(0.001, 0.999), rng.uniform(-30, 30)
        assert counts(percent(share), share)
        assert counts(percent(share, 1), share)
        assert counts(scientific(log10), 10**log10)
