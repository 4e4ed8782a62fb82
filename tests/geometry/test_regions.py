import numpy as np
import pandas as pd
import pytest
import shapely
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.tree import DecisionTreeClassifier

from mlviz import frontier, make_learner
from mlviz.data.box import Box
from mlviz.data.patterns import PATTERNS
from mlviz.data.plane import generated_plane
from mlviz.errors import InputError
from mlviz.geometry.regions import borders
from mlviz.learners import KNN
from mlviz.learners.registry import LEARNERS

LABELS = [[0, 1, 2], [-4, 10, 250], ["oak", "elm", "fir"]]
# Each axis's scale and offset.
UNITS = [((1, 1), (0, 0)), ((1e-6, 1e-6), (0, 0)), ((1e9, 1e-6), (0, 0)), ((1, 1), (6e8, 9e8))]


def assert_true_to_predict(model, bounds, rows=lambda points: points):
    box, shapes = Box(*bounds), frontier(model, bounds)
    unit = [shapely.transform(shape, box.to_unit) for shape in shapes.values()]
    assert all(shape.is_valid for shape in shapes.values())
    assert sum(shapely.area(unit)) == pytest.approx(1, abs=1e-5)
    spots = box.from_unit(np.random.default_rng(0).random((20_000, 2)))
    predicted = model.predict(rows(spots))
    right = sum((shapely.contains_xy(s, spots) & (predicted == c)).sum() for c, s in shapes.items())
    assert right / len(spots) >= 0.997
    return shapes


def around(X):
    pad = np.ptp(X, axis=0) * 0.1 + (np.ptp(X, axis=0) == 0)
    return (*X.min(axis=0) - pad, *X.max(axis=0) + pad)


@pytest.mark.parametrize("id", LEARNERS)
@pytest.mark.parametrize("seed", range(6))
def test_regions_differ_from_predict_on_at_most_three_thousandths(id, seed):
    plane = generated_plane(list(PATTERNS)[seed], 150, 2 + seed % 2, 0.3, seed)
    scale, offset = UNITS[seed % 4]
    X, y = plane.points * scale + offset, np.array(LABELS[seed % 3])[plane.classes]
    assert_true_to_predict(make_learner(id, scale=seed != 4).fit(X, y), around(X))


@pytest.mark.parametrize("id", LEARNERS)
@pytest.mark.parametrize(
    "name",
    [
        "voronoi_collinear",
        "voronoi_two_points",
        "voronoi_duplicates",
        "voronoi_offset",
        "nb_constant",
    ],
)
def test_degenerate_examples_give_true_regions(id, name, case):
    X, y = case(name)
    assert_true_to_predict(make_learner(id).fit(X, y), around(X))


@pytest.mark.parametrize("id", ["1-nn", "5-nn", "naive-bayes", "tree", "rules"])
def test_examples_on_a_grid_give_true_regions(id):
    rng = np.random.default_rng(0)
    X = rng.integers(6, size=(80, 2)).astype(float)
    y = np.where(X[:, 0] == 2, 2, rng.integers(2, size=80))
    assert_true_to_predict(make_learner(id).fit(X, y), around(X))


@pytest.mark.parametrize("model", [QuadraticDiscriminantAnalysis(), DecisionTreeClassifier()])
def test_any_classifier_fitted_on_a_data_frame_works(model):
    plane = generated_plane("circles", 200, 3, 0.1, 0)

    def rows(points):
        return pd.DataFrame(points, columns=["u", "v"])

    assert_true_to_predict(model.fit(rows(plane.points), plane.classes), (-1, -2, 3, 1), rows)


@pytest.mark.parametrize("name", ["regions_gapped_labels", "regions_string_labels"])
def test_each_label_gets_the_region_that_holds_its_points(name, case):
    X, y = case(name)
    shapes = frontier(make_learner("1-nn").fit(X, y), around(X))
    assert set(shapes) == set(y)
    assert all(shapely.contains_xy(shapes[c], *point) for point, c in zip(X, y, strict=True))


def test_the_border_of_two_points_is_their_bisector_alone():
    model = make_learner("1-nn", scale=False).fit([[1, 1], [3, 1]], [0, 1])
    assert borders(frontier(model, (0, 0, 4, 3))).length == pytest.approx(3, abs=1e-4)


def test_a_model_of_three_features_or_an_empty_box_is_refused(case):
    X, y = case("regions_three_features")
    with pytest.raises(InputError, match="two features"):
        frontier(make_learner("tree").fit(X, y), (0, 0, 1, 1))
    with pytest.raises(InputError, match="each minimum below"):
        frontier(make_learner("tree").fit(X[:, :2], y), (0, 0, 0, 1))


@pytest.mark.parametrize(
    ("k", "metric", "kernel", "weights"),
    [
        (1, "euclidean", "uniform", [5, 0.25]),
        (5, "euclidean", "inverse", [1, 1]),
        (4, "manhattan", "uniform", [0.25, 5]),
        (3, "chebyshev", "inverse", [3, 1]),
        (9, "euclidean", "gaussian", [1, 3]),
        (3, "manhattan", "inverse", [0, 1]),
        (1, "euclidean", "gaussian", [2, 0]),
        (2, "chebyshev", "gaussian", [1, 1e-300]),
    ],
)
def test_weights_and_kernels_give_true_regions(k, metric, kernel, weights):
    plane = generated_plane("moons", 60, 3, 0.5, k)
    model = KNN(k, metric=metric, feature_weights=weights, kernel=kernel, width=0.1)
    assert_true_to_predict(model.fit(plane.points, plane.classes), plane.bounds)


def test_the_slivers_that_very_uneven_weights_make_are_found():
    plane = generated_plane("circles", 200, 2, 1, 0)
    model = KNN(5, False, "chebyshev", feature_weights=[5, 0.25], kernel="inverse")
    assert_true_to_predict(model.fit(plane.points, plane.classes), plane.bounds)


@pytest.mark.parametrize("id", ["1-nn", "5-nn"])
@pytest.mark.parametrize("constant", [0, 1])
def test_scaled_neighbors_with_a_constant_feature_tile_the_box(id, constant):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(150, 2))
    X[:, constant] = 3
    assert_true_to_predict(make_learner(id).fit(X, rng.integers(4, size=150)), (-4, -4, 4, 4))
