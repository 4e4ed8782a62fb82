import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from mlviz.learners import KNN


@pytest.mark.parametrize("k", [1, 4, 15])
@pytest.mark.parametrize(("kernel", "weights"), [("uniform", "uniform"), ("inverse", "distance")])
def test_the_shares_of_the_vote_are_scikit_learns(k, kernel, weights):
    rng = np.random.default_rng(k)
    X, y, queries = rng.random((60, 3)), rng.choice(list("abc"), 60), rng.random((200, 3))
    ours, theirs = KNN(k, scale=False, kernel=kernel), KNeighborsClassifier(k, weights=weights)
    expected = theirs.fit(X, y).predict_proba(queries)
    assert ours.fit(X, y).predict_proba(queries) == pytest.approx(expected, abs=1e-8)


@pytest.mark.parametrize("k", [1, 2, 6])
def test_the_likeliest_class_is_the_predicted_one_even_in_a_tie(k):
    rng = np.random.default_rng(k)
    X, y, queries = (
        rng.integers(4, size=(30, 2)),
        rng.integers(3, size=30),
        rng.integers(8, size=(200, 2)) / 2,
    )
    model = KNN(k).fit(X, y)
    assert model.tied(queries).any()
    assert np.array_equal(model.predict_proba(queries).argmax(axis=1), model.predict(queries))
