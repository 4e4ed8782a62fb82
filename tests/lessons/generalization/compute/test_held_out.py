import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.plane import generated_plane
from mlviz.lessons.generalization.compute.held_out import fit_each, fold_planes, shuffled_labels

PLANE = generated_plane("moons", 53, 2, 0.6, seed=0)
STOCK = {
    "tree": DecisionTreeClassifier(criterion="entropy", random_state=0),
    "1-nn": KNeighborsClassifier(1),
    "naive-bayes": GaussianNB(),
    "logistic": LogisticRegression(),
}


@pytest.mark.parametrize("folds", [2, 7])
@pytest.mark.parametrize("learner", STOCK)
def test_each_round_equals_cross_val_score(learner, folds):
    rounds = fit_each(fold_planes(PLANE, folds, seed=4), learner)
    split = KFold(folds, shuffle=True, random_state=4)
    expected = cross_val_score(STOCK[learner], PLANE.points, PLANE.classes, cv=split)
    assert [(~fit.test_wrong).mean() for fit in rounds] == pytest.approx(expected)


def test_shuffling_keeps_the_spots_and_the_class_counts_but_not_the_pattern():
    shuffled = shuffled_labels(PLANE, seed=0)
    assert (shuffled.points == PLANE.points).all()
    assert (np.bincount(shuffled.classes) == np.bincount(PLANE.classes)).all()
    assert (shuffled.test_classes == PLANE.test_classes).mean() == pytest.approx(0.5, abs=0.05)
