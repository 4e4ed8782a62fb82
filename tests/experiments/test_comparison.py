import numpy as np
import pytest
import shapely
from sklearn.neighbors import KNeighborsClassifier

from mlviz.data.plane import generated_plane
from mlviz.experiments.comparison import fit_plane

PLANE = generated_plane("moons", 60, 2, 0.5, 0)


def test_a_fit_agrees_with_scikit_learn():
    fit = fit_plane(PLANE, "knn", {"k": 3})
    theirs = KNeighborsClassifier(3).fit(PLANE.points, PLANE.classes)
    answers = theirs.predict(PLANE.test_points)
    assert fit.train_accuracy == pytest.approx(theirs.score(PLANE.points, PLANE.classes))
    assert fit.test_accuracy == pytest.approx(np.mean(answers == PLANE.test_classes))
    assert np.mean(shapely.contains_xy(fit.regions[1], PLANE.test_points) == answers) > 0.99


def test_without_test_examples_there_is_no_test_accuracy():
    fit = fit_plane(PLANE.holding_out(np.zeros(60, dtype=bool)), "tree", {})
    assert (fit.train_accuracy, fit.test_accuracy) == (1, None)
