import numpy as np
import pytest

from mlviz import wording
from mlviz.wording import figure


@pytest.mark.parametrize(
    ("share", "digits", "words"),
    [
        (0, 0, "0%"),
        (1, 0, "100%"),
        (0.454, 0, "45%"),
        (0.004, 0, "0.4%"),
        (0.996, 0, "99.6%"),
        (0.99999, 0, "99.9%"),
        (0.2449, 1, "24.5%"),
        (0.0004, 1, "0.04%"),
        (1, 1, "100.0%"),
        (-0.012, 1, "−1.2%"),
        (-1e-9, 1, "0.0%"),
    ],
)
def test_only_none_and_all_read_as_0_and_100_percent(share, digits, words):
    assert wording.percent(share, digits) == words


def test_counts_and_lists_read_as_english():
    assert [wording.counted(n, "leaf", "leaves") for n in (1, 1200)] == ["1 leaf", "1,200 leaves"]
    assert [wording.listed("abc"[:n]) for n in (1, 2, 3)] == ["a", "a and b", "a, b and c"]


def test_a_share_as_shown_is_what_its_percentage_says():
    shares = [(0.504, 0), (0.1416, 1), (0.996, 0), (-0.0123, 1), (12.346, 0)]
    assert [wording.as_shown(*share) for share in shares] == [0.5, 0.142, 0.996, -0.012, 12.35]


def test_values_that_differ_only_by_floating_point_error_tie():
    values = {"a": 2.6, "b": 2.5999999999999996, "c": 2.59, "d": 0.0, "e": 0.1 + 0.2 - 0.3}
    assert (wording.highest(values), wording.lowest(values)) == (["a", "b"], ["d", "e"])


def test_a_class_is_quoted_unless_it_is_one_letter():
    assert [*map(wording.named, ["A", "0", "no disease"])] == ["A", "“0”", "“no disease”"]


def test_the_parts_of_a_whole_add_up_and_each_is_within_a_point():
    assert wording.percents([1 / 3] * 3) == ["34%", "33%", "33%"]
    for shares in np.random.default_rng(0).dirichlet([0.4] * 5, 200):
        tenths = [round(10 * float(each[:-1])) for each in wording.percents(shares, 1)]
        assert sum(tenths) == 1000
        assert np.abs(tenths - 1000 * shares).max() < 1


def test_a_figure_has_its_digits_at_any_size():
    values = 0.0, -0.00012345, 1234567.0, np.float64(2.346e9), np.float64(-5.04e-7)
    assert list(map(figure, values)) == [
        "0",
        "−0.000123",
        "1,230,000",
        "2.35 × 10⁹",
        "−5.04 × 10⁻⁷",
    ]
