import pytest
from scipy.stats import binom

from mlviz.learners.c45.pessimism import pessimistic_errors


@pytest.mark.parametrize(
    ("rows", "wrong", "expected"), [(6, 0, 1.238), (16, 1, 2.507), (0, 0, 0), (7, 7, 7)]
)
def test_pessimistic_errors_match_release_8(rows, wrong, expected):
    assert pessimistic_errors(rows, wrong) == pytest.approx(expected, abs=5e-4)


@pytest.mark.parametrize(("rows", "wrong"), [(20, 0), (100, 10), (1000, 300)])
def test_so_few_errors_would_be_seen_a_quarter_of_the_time_at_the_pessimistic_rate(rows, wrong):
    rate = pessimistic_errors(rows, wrong) / rows
    assert binom.cdf(wrong, rows, rate) == pytest.approx(0.25, abs=0.01)
