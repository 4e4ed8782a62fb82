import numpy as np
import pandas as pd
from sklearn.utils.estimator_checks import parametrize_with_checks

from mlviz.learners.rote.lookup_table import RoteTable


@parametrize_with_checks([RoteTable()])
def test_it_passes_scikit_learns_checks(estimator, check):
    check(estimator)


def test_only_an_exact_match_is_known():
    X = pd.DataFrame({"color": ["red", "blue", "blue"], "size": [1.0, np.nan, 0.0]})
    table = RoteTable().fit(X, ["rare", "common", "common"])
    queries = pd.DataFrame(
        {"color": ["red", "red", "green", "blue", "blue"], "size": [1, 1 + 1e-12, 1, np.nan, -0.0]}
    )
    assert table.knows(queries).tolist() == [True, False, False, True, True]
    assert table.predict(queries).tolist() == ["rare"] + ["common"] * 4


def test_equal_examples_vote_and_a_tie_goes_to_the_commoner_class():
    X, y = np.array([[0], [0], [0], [1], [1], [2], [3]]), np.array(list("aababbb"))
    for order in (slice(None), slice(None, None, -1)):
        assert RoteTable().fit(X[order], y[order]).predict([[0], [1]]).tolist() == ["a", "b"]
