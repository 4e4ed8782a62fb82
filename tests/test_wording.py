import pytest

from mlviz import wording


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
