import numpy as np
import pandas as pd
import pytest
import shapely
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import mlviz
from mlviz.data.box import Box
from mlviz.data.bundled import SOURCES
from mlviz.figures.scene import Area
from mlviz.figures.scene_json import scene_json

ODD_TABLES = {
    "one point": [(1, 2, "a")],
    "one class": [(1, 2, "a"), (3, 1, "a"), (0, 5, "a")],
    "duplicates": [(1, 1, "a"), (1, 1, "b")] * 3,
    "collinear": [(i, 2 * i, "ab"[i % 2]) for i in range(9)],
    "constant": [(i, 7, "ab"[i > 4]) for i in range(9)],
    "scales": [(i * 1e9, i % 3 * 1e-6, "ab"[i > 4]) for i in range(9)],
    "one feature": [(i, "ab"[i > 4]) for i in range(9)],
    "only text": [("xy"[i % 2], "ab"[i % 2]) for i in range(9)],
}


def table(rows):
    frame = pd.DataFrame(rows).rename(columns=lambda j: f"f{j}")
    return mlviz.Dataset(frame.iloc[:, :-1], frame.iloc[:, -1])


def test_accuracies_equal_scikit_learns_on_the_same_examples():
    outcome = mlviz.lesson("frontiers", data="moons", noise=0.5)
    plane = outcome.result.plane
    stock = {"svm": SVC(), "naive-bayes": GaussianNB(), "knn": KNeighborsClassifier(1)}
    for id, model in stock.items():
        score = model.fit(plane.points, plane.classes).score(plane.test_points, plane.test_classes)
        assert outcome.numbers["test_accuracy"][id] == score


def test_the_agreed_area_matches_random_spots():
    result = mlviz.lesson("frontiers", classes=3).result
    spots = Box(*result.plane.bounds).from_unit(np.random.default_rng(0).random((40_000, 2)))
    answers = np.array([fit.model.predict(spots) for fit in result.fits.values()])
    sampled = (answers == answers[0]).all(axis=0).mean()
    assert result.numbers["agreement_area"] == pytest.approx(sampled, abs=0.01)


def test_the_paths_sent_to_the_browser_are_the_regions():
    outcome = mlviz.lesson("frontiers", data="spirals", k=5)
    sent = scene_json(outcome.view.picture, outcome.settings)["panels"]
    for panel, drawn in zip(outcome.view.picture.panels, sent, strict=True):
        area = next(mark for mark in panel.marks if isinstance(mark, Area))
        shape, at = shapely.Polygon(), np.zeros(2)
        for ring in drawn["marks"][0]["shape"].split("m")[1:]:
            points = at + np.array(ring.split(), dtype=float).reshape(-1, 2).cumsum(axis=0)
            at = points[-1]
            if len(points) > 3:
                shape ^= shapely.Polygon(panel.box.from_unit(points / 8191)).buffer(0)
        assert (shape ^ area.shape).area < 0.001 * panel.box.area


@pytest.mark.parametrize("others", [{}, {"panel1": "rules", "panel2": "forest", "classes": 4}])
def test_each_reason_names_what_its_learner_predicts(others):
    for spot in np.random.default_rng(0).uniform(-2, 2, (6, 2)):
        outcome = mlviz.lesson("frontiers", data="moons", k=4, why="{},{}".format(*spot), **others)
        for panel in outcome.view.picture.panels:
            answer = "ABCD"[outcome.result.fits[panel.id].model.predict([spot])[0]]
            assert panel.note.startswith(f"Says {answer}.")
            if panel.id == "naive-bayes":
                assert panel.note.split("\n")[1].startswith(answer)


@pytest.mark.parametrize("slug", ["frontiers", "voronoi"])
@pytest.mark.parametrize("name", ODD_TABLES)
def test_odd_tables_give_a_picture_and_a_sentence(slug, name):
    outcome = mlviz.lesson(slug, table(ODD_TABLES[name]), k=25, why="0.3,0.6")
    assert outcome.view.finding
    assert outcome.figures
    assert all(panel.fitted for panel in outcome.view.picture.panels)


@pytest.mark.parametrize("id", SOURCES)
def test_every_bundled_set_opens_with_its_credit(id):
    outcome = mlviz.lesson("frontiers", data=id)
    assert SOURCES[id].credit in outcome.view.notes
    assert min(outcome.numbers["test_accuracy"].values()) > 0.25


def test_the_page_says_that_it_is_a_model_of_two_features(case):
    X, y = case("regions_three_features")
    notes = mlviz.lesson("frontiers", table(np.c_[X, y]), k=9).view.notes
    assert "Fitted on these two features alone, out of 3." in notes
    assert "k is limited to the 6 training examples." in notes
