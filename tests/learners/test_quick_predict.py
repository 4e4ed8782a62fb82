import numpy as np
import pytest

from mlviz.learners import KNN
from mlviz.learners.quick_predict import own_answers, quick_predict
from mlviz.learners.registry import bare_learner
from tests.awkward_points import LAYOUTS, awkward_points

MODELS = [
    ("svm", {"gamma": 0.1}),
    ("svm", {"gamma": 3000.0, "C": 100}),
    ("svm", {"break_ties": True}),
    ("tree", {}),
    ("tree", {"max_depth": 2}),
    ("1-nn", {}),
    ("1-nn", {"feature_weights": [3, 0]}),
    ("1-nn", {"metric": "chebyshev"}),
    ("5-nn", {}),
    ("naive-bayes", {}),
]


@pytest.mark.parametrize(("id", "params"), MODELS)
@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("offset", [0, 1e6])
def test_answers_are_the_models_own_even_at_ties(id, params, layout, offset):
    for seed in (1, 2, 4, 7):
        points, classes = awkward_points(layout, seed)
        midway = (points + np.roll(points, 1, axis=0)) / 2
        anywhere = np.random.default_rng(seed).uniform(-1, 2, (300, 2))
        queries = np.vstack([points, midway, anywhere, [[0.5, 0.5]]]) + offset
        model = bare_learner(id, **params).fit(points + offset, classes)
        assert (quick_predict(model, queries) == model.predict(queries)).all()
        assert quick_predict(model, queries[:0]).shape == (0,)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("seed", range(6))
def test_one_neighbor_answers_at_its_own_examples_as_predict_does(layout, seed):
    points, classes = awkward_points(layout, seed)
    model = KNN(1, scale=seed % 2 == 0).fit(points, classes)
    assert (model.classes_[own_answers(model)] == model.predict(points)).all()
