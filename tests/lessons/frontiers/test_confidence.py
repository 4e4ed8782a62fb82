"""What is drawn, against `decision_function` and `predict_proba` at random spots."""

import numpy as np
import pytest
import shapely
from sklearn.linear_model import RidgeClassifier
from sklearn.naive_bayes import GaussianNB

import mlviz
from mlviz.figures.scene import Area, Line
from mlviz.figures.theme import CLASS_COLORS, PAPER

DATA = [{"data": "moons", "noise": 0.4}, {"data": "penguins"}, {"classes": 4, "noise": 0.5}]
SVMS = [
    {"cost1": 0.1},
    {"cost1": 100, "gamma1": 30},
    {"kernel1": "linear"},
    {"kernel1": "poly", "degree1": 2},
    {"kernel1": "poly", "degree1": 6, "cost1": 0.01},
    {"panel1": "linear-svm", "cost": 10},
]
# The share of spots on which a picture may be off, as for `mlviz.frontier`.
TOLERANCE = 0.003


def drawn(**settings):
    shown = mlviz.lesson("frontiers", panels=1, **settings)
    (fit,) = shown.result.fits.values()
    spots = fit.plane.box.from_unit(np.random.default_rng(0).random((10_000, 2)))
    return shown, shown.view.picture.panels[0].marks, fit.model, spots


def worst_scores(model, spots):
    """Spots x classes: each class's lowest score against a rival."""
    scores = model.set_params(decision_function_shape="ovo").decision_function(spots)
    if scores.ndim == 1:
        return np.column_stack([-scores, scores])
    count = len(model.classes_)
    table, (first, second) = np.full((len(spots), count, count), np.inf), np.triu_indices(count, 1)
    table[:, first, second], table[:, second, first] = scores, -scores
    return table.min(axis=2)


def assert_shaded(marks, spots, figures, levels):
    """A class's color lies on a spot once for each level that the class reaches there."""
    coats = np.zeros(figures.shape, dtype=int)
    for mark in marks:
        if isinstance(mark, Area) and mark.opacity == 0.12:
            coats[:, CLASS_COLORS.index(mark.color)] += shapely.contains_xy(mark.shape, spots)
    expected = sum(figures >= level - 1e-9 for level in levels)
    assert (coats != expected).any(axis=1).mean() <= len(levels) * TOLERANCE


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("knobs", SVMS)
def test_a_margin_is_where_the_score_is_within_one(data, knobs):
    shown, marks, model, spots = drawn(**data, **knobs, margins=True)
    (band,) = (mark.shape for mark in marks if isinstance(mark, Area) and mark.color == PAPER)
    inside = worst_scores(model, spots).max(axis=1) < 1
    assert (shapely.contains_xy(band, spots) != inside).mean() <= TOLERANCE
    assert list(shown.numbers["margin_area"].values()) == pytest.approx([inside.mean()], abs=0.015)
    (edge,) = (mark.shape for mark in marks if isinstance(mark, Line) and mark.dash == "dot")
    on_edge = worst_scores(model, shapely.get_coordinates(edge)).max(axis=1)
    assert np.median(np.abs(on_edge - 1)) < 0.01


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("knobs", SVMS[::2])
def test_an_svm_is_shaded_by_its_score(data, knobs):
    shown, marks, model, spots = drawn(**data, **knobs, shading=True)
    assert_shaded(marks, spots, worst_scores(model, spots), (0.3, 0.6, 1))
    assert shown.view.picture.legend[-1].label == "score ≥ 0.3, 0.6, 1"


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize(
    "learner",
    ["naive-bayes", "1-nn", "5-nn", "tree", "forest", "logistic", "neural-net", "majority"],
)
def test_the_others_are_shaded_by_their_probability(data, learner):
    shown, marks, model, spots = drawn(**data, panel1=learner, depth=3, trees=10, shading=True)
    assert_shaded(marks, spots, model.predict_proba(spots), (0.6, 0.75, 0.9))
    assert shown.view.picture.legend[-1].label == "probability ≥ 60%, 75%, 90%"


def test_a_users_learner_is_shaded_by_whichever_it_has(no_own_learners):
    mlviz.register_learner("bayes", GaussianNB)
    mlviz.register_learner("ridge", RidgeClassifier)
    _, marks, model, spots = drawn(panel1="bayes", shading=True)
    assert_shaded(marks, spots, model.model_.predict_proba(spots), (0.6, 0.75, 0.9))
    _, marks, model, spots = drawn(panel1="ridge", shading=True)
    scores = model.model_.decision_function(spots)
    assert_shaded(marks, spots, np.column_stack([-scores, scores]), (0.3, 0.6, 1))


def test_the_legend_says_who_has_which_and_the_notes_who_has_neither():
    view = mlviz.lesson("frontiers", panel4="rules", shading=True).view
    assert [key.label for key in view.picture.legend[1:]] == [
        "score ≥ 0.3, 0.6, 1 (SVM)",
        "probability ≥ 60%, 75%, 90% (the others)",
    ]
    assert "No shading for C4.5 rules: there is no probability or score." in view.notes
