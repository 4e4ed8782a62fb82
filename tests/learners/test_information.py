import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import mutual_info_score

from mlviz.learners.information import boolean_gains, entropy, information_gain, total_entropy

# Values by classes by cases, with some empty cells.
TABLES = np.random.default_rng(0).integers(0, 6, (4, 3, 50))


def test_entropy_is_scipys():
    counts = TABLES.sum(axis=1)
    assert entropy(counts) == pytest.approx(stats.entropy(counts, base=2))


def test_total_entropy_is_the_entropy_times_the_examples():
    counts = TABLES[:, 0]
    expected = stats.entropy(counts, base=2) * counts.sum(axis=0)
    assert total_entropy(*counts) == pytest.approx(expected)
    assert total_entropy(0, 0) == 0


def test_information_gain_is_scikit_learns_mutual_information():
    nats = [mutual_info_score(None, None, contingency=table) for table in TABLES.transpose(2, 0, 1)]
    assert information_gain(TABLES) == pytest.approx(nats / np.log(2))


def test_a_value_that_is_independent_of_the_class_gains_exactly_nothing():
    assert information_gain(np.outer([3, 7, 11], [1, 6])) == 0


def test_boolean_gains_judge_each_column_alone():
    rng = np.random.default_rng(0)
    X, y = rng.random((40, 6)) < np.linspace(0, 1, 6), rng.choice([0, 2, 5], 40)
    nats = [mutual_info_score(column, y) for column in X.T]
    assert boolean_gains(X, y) == pytest.approx(nats / np.log(2))
