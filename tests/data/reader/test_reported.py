"""Small tables, each made after a public bug report or a published file."""

import pytest

from mlviz import make_learner, read_table
from mlviz.data.reader import open_table
from tests.paths import SAMPLES

TABLES = SAMPLES / "tables"
TREES = {"oak": 6, "elm": 6}


@pytest.mark.parametrize(
    ("name", "features", "classes"),
    [
        ("double_tab.txt", ["column 1", "column 2"], {"1": 6, "2": 6}),
        ("headed.data", ["height", "girth"], TREES),
        ("headed.names", ["height", "girth"], TREES),
        ("qualtrics.csv", ["Q1", "Q2"], TREES),
        ("merged_class.xlsx", ["height", "girth"], TREES),
        ("single_quotes.csv", ["height", "trunk girth"], {"oak, red": 6, "elm": 6}),
        ("libsvm_sparse.txt", ["feature 1", "feature 2"], {"1": 6, "-1": 6}),
    ],
)
def test_twelve_trees(name, features, classes):
    assert open_table(TABLES / name).cells.shape == (12, 3)
    data = read_table(TABLES / name)
    assert (data.continuous, data.y.value_counts().to_dict()) == (features, classes)
    assert data.X.iloc[0].tolist() == [12.0, 2.83]
    assert not data.X.isna().any(axis=None)


def test_a_value_that_libsvm_leaves_out_is_zero():
    assert read_table(TABLES / "libsvm_sparse.txt").X.iloc[3].tolist() == [9.4, 0]


def test_euros_in_utf_8_are_numbers():
    assert read_table(TABLES / "utf8_euro.csv").X["price"][:3].tolist() == [10, 11, 12]


def test_a_class_in_the_first_column_is_found():
    assert read_table(TABLES / "class_first.csv").y.name == "letter"


def test_row_numbers_with_a_gap_are_ignored():
    data = read_table(TABLES / "row_names_gap.csv")
    assert (list(data.X), list(data.ignored)) == (["height"], ["row.names"])


def test_a_count_that_is_constant_in_one_class_does_not_fool_naive_bayes():
    data = read_table(TABLES / "nb_zero_variance.csv")
    assert make_learner("naive-bayes").fit(data.X, data.y).score(data.X, data.y) == 1
