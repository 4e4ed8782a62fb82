import numpy as np
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import Perceptron
from sklearn.neighbors import NearestNeighbors
from sklearn.svm import SVC

from mlviz.data.bundled import bundled
from mlviz.learners import KNN, NaiveBayes
from mlviz.learners.neighbors.local import LocalLearner

rng = np.random.default_rng(0)
X, QUERIES = rng.normal(size=(2, 60, 2))
Y = np.where(np.hypot(*X.T) < 1.1, "in", "out")


def test_each_answer_is_that_of_a_learner_fitted_on_the_neighbors_alone():
    nearest = NearestNeighbors(n_neighbors=9).fit(X).kneighbors(QUERIES, return_distance=False)
    expected = [
        SVC(kernel="linear", C=30).fit(X[rows], Y[rows]).predict([query])[0]
        if len(set(Y[rows])) > 1
        else Y[rows[0]]
        for query, rows in zip(QUERIES, nearest, strict=True)
    ]
    local = LocalLearner(9, scale=False, learner=SVC(kernel="linear", C=30)).fit(X, Y)
    assert local.predict(QUERIES).tolist() == expected


def test_a_local_majority_is_k_nn():
    local = LocalLearner(5, learner=DummyClassifier()).fit(X, Y)
    assert (local.predict(QUERIES) == KNN(5).fit(X, Y).predict(QUERIES)).all()


def test_k_above_the_number_of_examples_gives_the_learner_itself():
    table = bundled("penguins")
    local, whole = (m.fit(table.X, table.y) for m in (LocalLearner(k=999), NaiveBayes()))
    assert (local.predict(table.X[::9]) == whole.predict(table.X[::9])).all()


def test_row_order_does_not_matter_even_to_a_learner_that_heeds_it():
    local, order = (
        LocalLearner(9, learner=Perceptron(shuffle=False)),
        np.random.default_rng(1).permutation(60),
    )
    before = local.fit(X, Y).predict(QUERIES)
    assert (local.fit(X[order], Y[order]).predict(QUERIES) == before).all()
