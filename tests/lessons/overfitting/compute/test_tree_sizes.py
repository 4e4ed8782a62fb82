import numpy as np
import pytest
import shapely
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from mlviz.experiments.cross_validation import assign_folds
from mlviz.lessons.overfitting.compute.mislabeled import mislabeled_plane
from mlviz.lessons.overfitting.compute.tree_sizes import GrownTree

PLANE, SEED = mislabeled_plane("moons", 80, 0.2, 1), 1


def stock(size):
    return DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=size, random_state=0)


@pytest.mark.parametrize("size", [2, 6, 13])
def test_errors_regions_and_folds_agree_with_scikit_learn(size):
    grown, X, y = GrownTree(PLANE, SEED), PLANE.test_points, PLANE.test_classes
    leaves = grown.tree.of_size(size)
    answers = stock(size).fit(PLANE.points, PLANE.classes).predict(X)
    assert grown.test.error(leaves) == (answers != y).mean()
    assert (grown.test.mistakes([size])[0] == (answers != y)).all()
    assert (shapely.contains_xy(grown.regions(leaves)[1], *X.T) == answers).all()

    folds = PredefinedSplit(assign_folds(PLANE.classes, SEED, 0))
    held_out = cross_val_predict(stock(size), PLANE.points, PLANE.classes, cv=folds)
    assert (grown.fold_mistakes[grown.sizes.index(size)] == (held_out != PLANE.classes)).all()


def test_a_refuted_leaf_is_wrong_on_most_test_examples_inside_it():
    grown, X, y = GrownTree(PLANE, SEED), PLANE.test_points, PLANE.test_classes
    leaves = grown.tree.of_size(grown.tree.size)
    wrong = [y[shapely.contains_xy(grown.cells[n], *X.T)] != grown.tree.labels[n] for n in leaves]
    expected = leaves[[np.sum(each) > len(each) / 2 for each in wrong]]
    assert len(expected)
    assert grown.test.refuted(leaves).tolist() == expected.tolist()


def test_the_noise_is_the_share_of_wrong_labels_in_either_class():
    plane = mislabeled_plane("circles", 20, 0.25, 0)
    y, truth = plane.test_classes, plane.truth.predict(plane.test_points)
    assert [(y != c)[truth == c].mean() for c in (0, 1)] == pytest.approx([0.25] * 2, abs=0.03)
