import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mutual_info_score

from mlviz import make_learner
from mlviz.data.bundled import SOURCES, bundled
from mlviz.data.dataset import Dataset, split
from mlviz.data.drawing import Drawing, encode_points
from mlviz.data.patterns import PATTERNS, sample
from mlviz.data.plane import by_information, generated_plane, real_plane
from mlviz.errors import InputError


@pytest.mark.parametrize("id", PATTERNS)
@pytest.mark.parametrize("classes", [2, 5])
def test_no_learner_beats_the_true_frontier_and_a_well_fed_one_nears_it(id, classes):
    pattern, rng = PATTERNS[id][1](classes, 0.3), np.random.default_rng(0)
    train, (X, y) = sample(pattern, 30_000, rng), sample(pattern, 4000, rng)
    learned = make_learner("knn", k=60, scale=False).fit(*train).score(X, y)
    assert set(y) == set(range(classes))
    assert -0.008 < (pattern.predict(X) == y).mean() - learned < 0.03


def test_a_larger_sample_begins_with_the_smaller_one():
    small, large = (generated_plane("moons", n, 2, 0.2, 7) for n in (50, 900))
    assert (large.points[:50] == small.points).all()


def test_bundled_sets_have_their_published_sizes():
    shapes = {id: (*bundled(id).X.shape, bundled(id).y.nunique()) for id in SOURCES}
    assert shapes == {
        "penguins": (344, 7, 3),
        "iris": (150, 4, 3),
        "wine": (178, 13, 3),
        "wisconsin": (699, 9, 2),
        "heart": (303, 13, 2),
        "voting": (435, 16, 2),
        "tumor": (339, 17, 21),
        "digits": (1797, 64, 10),
    }


def test_the_petals_tell_most_about_an_iris():
    assert set(by_information(bundled("iris"))[:2]) == {"petal length (cm)", "petal width (cm)"}


def test_a_real_plane_keeps_the_tables_own_units():
    table = real_plane(bundled("penguins"), ("body_mass_g", "year"), 0).table().round(6)
    assert set(table["year"]) == {2007, 2008, 2009}
    assert set(table["body_mass_g"]) <= set(bundled("penguins").X["body_mass_g"])


def test_a_set_without_continuous_features_says_how_it_is_shown():
    plane = real_plane(bundled("tumor"), None, 0)
    assert (len(plane.class_names), plane.class_names[-1]) == (8, "other")
    assert "14 rarest" in plane.notes[0]
    assert "principal components" in plane.notes[1]


def test_a_split_tests_no_training_row_and_trains_on_the_rare_class(case):
    _, y = case("cv_rare_class")
    train, test = split(y, seed=0)
    assert sorted([*train, *test]) == list(range(13))
    assert (set(y[train]), len(test)) == (set("abc"), 3)


def test_a_drawing_comes_back_to_within_a_step():
    rng = np.random.default_rng(0)
    points, classes = rng.random((300, 2)), rng.integers(8, size=300)
    drawing = Drawing.read(encode_points(points, classes))
    np.testing.assert_allclose(drawing.unit_points, points, atol=1e-4)
    assert (drawing.classes == classes).all()


def test_the_form_of_a_drawing_in_links_stays():
    base = generated_plane("clusters", 8, 2, 0.2, 0)
    plane = base.edited("__gAB.FC")
    assert plane.points.tolist() == [*base.points[[1, 3, 4, 5, 6]].tolist(), [4, -2]]
    assert plane.classes[-1] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AAAA", "damaged"),
        ("NaN,1", "damaged"),
        ("AAAAH", "class number 8"),
        ("AAAAA" * 4801, "5,000"),
    ],
    ids=range(4),
)
def test_a_bad_drawing_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        generated_plane("clusters", 200, 2, 0.2, 0).edited(text)


def test_a_drawing_holds_out_every_third_of_each_class_however_many_follow():
    base, points = generated_plane("moons", 10, 2, 0.2, 0), np.random.default_rng(0).random((12, 2))
    classes = np.array([0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1])
    assert base.with_test_set() is base
    for count, held in (0, []), (3, []), (7, [3, 6]), (12, [3, 6, 8, 11]):
        drawn = base.edited(encode_points(points[:count], classes[:count]) + ".~")
        divided = drawn.with_test_set()
        assert np.array_equal(divided.test_points, drawn.points[held])
        assert np.array_equal(divided.test_classes, classes[held])
        assert np.array_equal(divided.points, np.delete(drawn.points, held, axis=0))


def test_notes_on_the_data_go_with_the_last_of_its_examples():
    plane = generated_plane("moons", 50, 2, 0.2, 0).at_most(20, 0)
    assert "20 of its 50" in plane.edited("AAAAB").notes[0]
    assert plane.edited("AAAAB.~").notes == ()


def test_the_merged_digits_stand_against_the_top_seven():
    plane = real_plane(bundled("digits"), None, 0)
    halved = plane.two_classes()
    assert halved.class_names == ("top 7", "other")
    assert halved.notes[-1].endswith('the 7 commonest, and "other".')
    assert (halved.classes == (plane.classes == plane.class_names.index("other"))).all()


def test_rows_held_out_are_tested_on_and_not_trained_on():
    plane = generated_plane("moons", 5, 2, 0.2, 0)
    divided = plane.holding_out(np.array([1, 3]))
    assert np.array_equal(divided.test_points, plane.points[[1, 3]])
    assert np.array_equal(divided.points, plane.points[[0, 2, 4]])
    assert np.array_equal(divided.classes, plane.classes[[0, 2, 4]])


@pytest.mark.parametrize("seed", range(5))
def test_features_are_ranked_as_scikit_learn_scores_them(seed):
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=120)
    X = pd.DataFrame((y[:, None] * rng.random(230) + rng.normal(size=(120, 230))).round(1))
    X = X.mask(rng.random(X.shape) < 0.2).assign(empty=np.nan).rename(columns=str)

    def information(name):
        known = X[name].dropna()
        tenths = np.ceil(known.rank(pct=True) * 10).astype(int)
        return mutual_info_score(y[known.index], tenths) * len(known) if len(known) else 0

    assert by_information(Dataset(X, pd.Series(y))) == sorted(X, key=information, reverse=True)
