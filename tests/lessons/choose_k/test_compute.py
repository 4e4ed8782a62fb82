import numpy as np
import pytest
import shapely
from sklearn.neighbors import KNeighborsClassifier

from mlviz.data.drawing import encode_points
from mlviz.data.plane import Plane, generated_plane
from mlviz.experiments.comparison import fit_plane
from mlviz.lessons.choose_k.compute import divide_drawing, error, lowest, set_aside


@pytest.mark.parametrize("k", [1, 7, 25])
def test_errors_and_regions_are_those_of_scikit_learns_knn(k):
    plane, points, classes = sets = set_aside(generated_plane("moons", 50, 2, 0.5, 0), 1000, 0)
    fitted = fit_plane(sets.plane, "knn", {"k": k})
    theirs = KNeighborsClassifier(k).fit(plane.points, plane.classes)
    assert error(fitted.train_wrong) == pytest.approx(1 - theirs.score(plane.points, plane.classes))
    test = plane.test_points, plane.test_classes
    assert error(fitted.test_wrong) == pytest.approx(1 - theirs.score(*test))
    assert (sets.tuning_wrong(fitted) == (theirs.predict(points) != classes)).all()
    assert np.mean(shapely.contains_xy(fitted.regions[1], points) == theirs.predict(points)) > 0.99


def test_no_example_is_in_two_sets():
    generated = generated_plane("moons", 60, 2, 0.5, 0)
    real = Plane(*list(vars(generated).values())[:5])
    for source, sizes in (generated, (60, 1000)), (real, (40, 20)):
        plane, tuning, _ = set_aside(source, 1000, 0)
        assert (len(plane.points), len(tuning)) == sizes
        everything = np.vstack([plane.points, tuning, plane.test_points])
        assert len(np.unique(everything, axis=0)) == len(everything)


def test_a_drawing_is_divided_in_the_order_drawn():
    spots = encode_points(np.random.default_rng(0).random((9, 2)), np.zeros(9, dtype=int))
    drawn = generated_plane("moons", 10, 2, 0.5, 0).edited(spots + ".~")
    plane, tuning, _ = divide_drawing(drawn)
    assert np.array_equal(plane.points, drawn.points[[0, 1, 4, 6]])
    assert np.array_equal(tuning, drawn.points[[3, 7]])
    assert np.array_equal(plane.test_points, drawn.points[[2, 5, 8]])


def test_a_tie_goes_to_the_larger_k():
    assert lowest([1, 3, 5, 7], [0.3, 0.1, 0.1, 0.2]) == 5
