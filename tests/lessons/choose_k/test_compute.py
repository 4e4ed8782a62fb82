import numpy as np
import pytest
import shapely
from sklearn.neighbors import KNeighborsClassifier

from mlviz.data.plane import Plane, generated_plane
from mlviz.lessons.choose_k.compute import lowest, set_aside, try_k


@pytest.mark.parametrize("k", [1, 7, 25])
def test_errors_and_regions_are_those_of_scikit_learns_knn(k):
    plane, points, classes = set_aside(generated_plane("moons", 50, 2, 0.5, 0), 0)
    trial = try_k(plane, points, classes, k)
    theirs = KNeighborsClassifier(k).fit(plane.points, plane.classes)
    assert trial.train_error == pytest.approx(1 - theirs.score(plane.points, plane.classes))
    assert trial.test_error == pytest.approx(
        1 - theirs.score(plane.test_points, plane.test_classes)
    )
    assert (trial.tuning_wrong == (theirs.predict(points) != classes)).all()
    assert np.mean(shapely.contains_xy(trial.regions[1], points) == theirs.predict(points)) > 0.99


def test_no_example_is_in_two_sets():
    generated = generated_plane("moons", 60, 2, 0.5, 0)
    real = Plane(*list(vars(generated).values())[:5])
    for source, sizes in (generated, (60, 1000)), (real, (40, 20)):
        plane, tuning, _ = set_aside(source, 0)
        assert (len(plane.points), len(tuning)) == sizes
        everything = np.vstack([plane.points, tuning, plane.test_points])
        assert len(np.unique(everything, axis=0)) == len(everything)


def test_a_tie_goes_to_the_larger_k():
    assert lowest([1, 3, 5, 7], [0.3, 0.1, 0.1, 0.2]) == 5
