import numpy as np
import pytest

from mlviz.learners.columns import median, numbered


@pytest.mark.parametrize("count", [1, 2, 3, 50, 51])
def test_the_median_and_the_numbering_are_numpys(count):
    rng = np.random.default_rng(count)
    values, labels = rng.normal(size=count).round(1), rng.integers(-2, 3, count)
    assert median(values) == np.median(values)
    for kind in (labels, labels > 0, labels.astype(str), labels.astype(str).astype(object)):
        np.testing.assert_equal(numbered(kind), tuple(np.unique(kind, return_inverse=True)))
