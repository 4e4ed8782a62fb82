import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from mlviz.learners.weights.constructed_features import LinearOnFormulas
from mlviz.lessons.features.compute.lifting import Lifting
from mlviz.lessons.features.compute.square_planes import square_plane

BY_HAND = {
    "radius": lambda x, y: np.sqrt(x**2 + y**2),
    "x × y": np.multiply,
    "y²": lambda _, y: y**2,
}


@pytest.mark.parametrize("added", [[], ["radius"], list(BY_HAND)])
@pytest.mark.parametrize("share", [0.3, 1])
def test_the_drawn_plane_scores_lifted_examples_as_scikit_learn_does(added, share):
    plane = square_plane("circles", 80, 0.4, 0)
    table = np.column_stack([plane.points, *(BY_HAND[name](*plane.points.T) for name in added)])
    theirs = make_pipeline(StandardScaler(), LogisticRegression(C=100)).fit(table, plane.classes)
    lifting = Lifting(LinearOnFormulas(added).fit(plane.points, plane.classes), share)
    normal, offset = lifting.plane
    scores = lifting.place(plane.points) @ normal + offset
    assert scores == pytest.approx(theirs.decision_function(table), abs=1e-6)
