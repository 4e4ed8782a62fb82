import pickle

import numpy as np
import pytest
from sklearn.tree._tree import Tree

from mlviz.learners import quick_fit as module
from mlviz.learners.quick_fit import quick_fit
from mlviz.learners.registry import bare_learner
from tests.awkward_points import LAYOUTS, awkward_points

QUICK = [
    ("svm", {"C": 3, "gamma": 20.0}),
    ("tree", {"max_depth": 3, "random_state": 7}),
    ("tree", {}),
]
UNUSUAL = [
    ("svm", {}),
    ("svm", {"gamma": 2.0, "class_weight": "balanced"}),
    ("linear-svm", {}),
    ("tree", {"min_samples_leaf": 4}),
    ("tree", {"criterion": "gini"}),
]


def state(model):
    def plain(value):
        if not isinstance(value, Tree):
            return value
        parts = value.__getstate__()
        return parts | {"nodes": parts["nodes"].tolist()}

    return {name: (type(value), plain(value)) for name, value in vars(model).items()}


@pytest.mark.parametrize(("id", "params"), QUICK + UNUSUAL)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_attribute_is_what_the_public_fit_leaves(id, params, layout):
    for seed in (1, 2, 4, 7):
        points, classes = awkward_points(layout, seed)
        ours = quick_fit(bare_learner(id, **params), points, classes)
        theirs = bare_learner(id, **params).fit(points, classes)
        our_state, their_state = state(ours), state(theirs)
        # Only the newer scikit-learn has this one.
        for found in (our_state, their_state):
            assert not found.pop("_effective_probability", (bool, False))[1]
        np.testing.assert_equal(our_state, their_state)
        assert (pickle.loads(pickle.dumps(ours)).predict(points) == theirs.predict(points)).all()


@pytest.mark.parametrize(("id", "params"), QUICK)
def test_the_usual_svm_and_tree_do_skip_the_public_fit(id, params, monkeypatch):
    monkeypatch.delattr(module, "unchecked")
    quick_fit(bare_learner(id, **params), *awkward_points("scattered", 0))


def test_one_class_is_enough_for_a_tree_and_too_few_for_an_svm():
    points, classes = awkward_points("few", 0)
    assert quick_fit(bare_learner("tree"), points, classes).predict(points) == classes
    with pytest.raises(ValueError, match="classes"):
        quick_fit(bare_learner("svm", gamma=1.0), points, classes)
