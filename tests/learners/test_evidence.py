import numpy as np
import pytest

from mlviz import make_learner
from mlviz.data.plane import generated_plane
from mlviz.learners.evidence import svm_worst_pair, tree_path


@pytest.mark.parametrize("id", ["svm", "linear-svm"])
@pytest.mark.parametrize("classes", [2, 4])
def test_an_svms_pulls_add_up_to_its_own_score(id, classes):
    plane = generated_plane("moons", 80, classes, 0.3, 0)
    model = make_learner(id, scale=False, decision_function_shape="ovo")
    model.fit(plane.points, plane.classes)
    for spot in plane.test_points[:20]:
        label = model.predict([spot])[0]
        pair = svm_worst_pair(model[-1], spot, label)
        assert np.isclose(abs(pair.score), np.abs(model.decision_function([spot]))).any()
        assert pair.score > 0 or classes > 2
        if id == "svm":
            assert ((pair.pulls > 0) == (plane.classes[pair.rows] == label)).all()


def test_a_trees_path_holds_the_spot_and_only_examples_of_its_answer():
    plane = generated_plane("spirals", 150, 3, 0.2, 0)
    model = make_learner("tree")[-1].fit(plane.points, plane.classes)
    for spot in plane.test_points[:20]:
        inside = np.ones(150, dtype=bool)
        for j, threshold, below in tree_path(model, spot):
            assert (spot[j] <= threshold) == below
            inside &= (plane.points[:, j] <= threshold) == below
        assert set(plane.classes[inside]) == set(model.predict([spot]))
