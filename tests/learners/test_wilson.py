import pytest
from scipy.stats import binomtest, norm

from mlviz.learners.wilson import wilson_interval


@pytest.mark.parametrize(("hits", "tries"), [(0, 3), (7, 10), (40, 40)])
def test_the_interval_is_scipys_wilson_interval(hits, tries):
    expected = binomtest(hits, tries).proportion_ci(0.9, "wilson")
    assert wilson_interval(hits, tries, norm.ppf(0.95)) == pytest.approx(tuple(expected))


def test_no_tries_leave_every_share_open():
    assert wilson_interval(0, 0, 1.645) == pytest.approx((0, 1))
