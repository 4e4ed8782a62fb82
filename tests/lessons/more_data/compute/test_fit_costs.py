import numpy as np
import pytest

from mlviz.lessons.more_data.compute.data_supply import unfitted
from mlviz.lessons.more_data.compute.fit_costs import operations, parameters

# Eight examples in a row. A tree cuts off the first four, and then halves the rest.
X = np.c_[np.arange(8.0), np.zeros(8)] + 0.25
Y = np.array([0, 0, 0, 0, 1, 1, 0, 0])


@pytest.mark.parametrize(
    ("id", "count"),
    [
        ("logistic", 2 + 1),
        ("naive-bayes", 2 * 2 * 2 + 1),
        ("neural-net", (2 + 1) * 12 + (12 + 1)),
        ("tree", 2 * 2 + 3),
        ("1-nn", 8 * 3),
    ],
)
def test_parameters_are_the_textbook_counts(id, count):
    assert parameters(unfitted(id, 0).fit(X, Y)) == count


@pytest.mark.parametrize(
    ("id", "count"), [("naive-bayes", 2 * 16), ("tree", 2 * (8 * 3 + 8) + 2 * (4 * 2 + 4))]
)
def test_operations_match_a_count_by_hand(id, count):
    assert operations(unfitted(id, 0).fit(X, Y), 8) == count


def test_an_svm_of_two_examples_takes_one_iteration_and_keeps_both():
    svm = unfitted("svm", 0).fit([[0, 0], [1, 1]], [0, 1])
    assert operations(svm, 2) == 2 * 2 + 2 * 2 * 2
    assert parameters(svm) == 2 * 3 + 1
