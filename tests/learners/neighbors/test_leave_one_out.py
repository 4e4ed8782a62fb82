import numpy as np
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from mlviz.errors import InputError
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.neighbors.leave_one_out import wrong_when_left_out


def test_the_mistakes_are_scikit_learns():
    rng = np.random.default_rng(0)
    points, classes = rng.random((30, 2)), rng.integers(2, size=30)
    for k, wrong in wrong_when_left_out(points, classes, [1, 7, 29]).items():
        theirs = cross_val_predict(KNeighborsClassifier(k), points, classes, cv=LeaveOneOut())
        assert (wrong == (theirs != classes)).all()


@pytest.mark.parametrize("classes", [[0, 1] * 8, [0, 2, 5] * 5, [0, 1] * 6 + [2], [0, 1], [1] * 3])
@pytest.mark.parametrize("side", [1, 2, 4])
def test_among_shared_spots_and_tied_votes_they_are_those_of_a_fit_without_each(classes, side):
    classes = np.array(classes)
    points = np.random.default_rng(side).integers(side, size=(len(classes), 2)) / 10
    ks = [k for k in (1, 2, 5) if k < len(classes)]
    for k, wrong in wrong_when_left_out(points, classes, ks).items():
        for i, point in enumerate(points):
            model = KNN(k, scale=False).fit(np.delete(points, i, 0), np.delete(classes, i))
            assert wrong[i] == (model.predict([point])[0] != classes[i])


@pytest.mark.parametrize("k", [0, 3])
def test_a_k_that_the_others_cannot_fill_gets_a_sentence(k):
    with pytest.raises(InputError, match="less than the examples"):
        wrong_when_left_out(np.eye(3), np.arange(3), [k])
