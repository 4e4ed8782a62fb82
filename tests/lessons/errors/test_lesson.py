import numpy as np
import pandas as pd
import pytest
import shapely
from sklearn import metrics

import mlviz
from mlviz.figures.scene import Area, Dots, Label
from mlviz.learners.registry import LEARNERS
from mlviz.links import read_link
from tests.lessons.steps import drawing


def errors(data=None, **settings):
    return mlviz.lesson("errors", data, **settings)


@pytest.mark.parametrize(("learner", "threshold"), [("logistic", 0.3), ("5-nn", 0.6), ("tree", 1)])
def test_numbers_piles_and_frontier_all_follow_a_fit_made_apart(learner, threshold):
    outcome = errors(learner=learner, threshold=threshold)
    plane, numbers = outcome.settings.plane, outcome.numbers
    model = mlviz.make_learner(learner, scale=False).fit(plane.points, plane.classes)
    scores = model.predict_proba(plane.test_points)[:, 1]
    said = scores >= threshold - 1e-12
    tn, fp, fn, tp = metrics.confusion_matrix(plane.test_classes, said).ravel()
    assert numbers["confusion"] == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    assert numbers["auc"] == pytest.approx(metrics.roc_auc_score(plane.test_classes, scores))

    piles, _, frontier, *_ = outcome.view.picture.panels
    dots = [mark for mark in piles.marks if isinstance(mark, Dots)]
    assert [len(mark.points) for mark in dots] == [tn, fp, tp, fn]
    (region,) = (mark.shape for mark in frontier.marks if isinstance(mark, Area))
    assert np.mean(shapely.contains_xy(region, plane.test_points) == said) > 0.96


def test_with_no_alarm_precision_is_said_to_be_undefined():
    outcome = errors(threshold=1)
    assert (outcome.numbers["precision"], outcome.numbers["recall"]) == (None, 0)
    assert "precision, 0 out of 0, is undefined" in outcome.view.finding
    assert errors(threshold=0).numbers["confusion"] == {"tp": 300, "fp": 700, "fn": 0, "tn": 0}


@pytest.mark.slow
@pytest.mark.parametrize("learner", [id for id in LEARNERS if id != "knn"])
def test_every_learner_ranks_and_the_page_says_what_its_scores_are(learner):
    outcome = errors(learner=learner)
    assert outcome.numbers["auc"] == 0.5 if learner == "majority" else outcome.numbers["auc"] > 0.7
    notes = " ".join(outcome.view.notes)
    assert ("squashed" in notes) == (learner in ("svm", "linear-svm", "perceptron"))
    assert ("only names a class" in notes) == (learner in ("c45-tree", "rules"))


def test_the_button_goes_to_the_cheapest_threshold():
    outcome = errors(part="costs", miss=20)
    assert outcome.view.finding.endswith("though there would be more mistakes in all.")
    moved = errors(part="costs", miss=20, **outcome.view.picture.buttons[-1].pick)
    assert moved.numbers["cost"] == outcome.numbers["best_cost"]
    assert moved.view.finding.endswith("No threshold on the chart costs less.")


def test_calibration_has_both_verdicts():
    assert "not calibrated" in errors(part="calibration", learner="1-nn").view.finding
    assert "No group is further off" in errors(part="calibration", n=2000).view.finding


def test_a_rare_class_in_a_table_leads_here_from_your_data_with_the_same_matrix():
    rng = np.random.default_rng(0)
    y = pd.Series(["well"] * 170 + ["<b>ill</b>"] * 30)
    table = mlviz.Dataset(pd.DataFrame({"t": rng.normal(size=200) + 2 * (y != "well")}), y)
    report = mlviz.lesson("your-data", table, learners="naive-bayes", seed=4)
    (link,) = report.view.onward
    slug, values = read_link(link.address)
    assert (slug, values.pop("data"), "ill" in link.address) == ("errors", "own", False)
    (tp, fn), (fp, tn) = matrix = report.numbers["confusion"]["naive-bayes"]
    assert (tp + fn, (tp + tn) / 200) == (30, report.numbers["accuracy"]["naive-bayes"])
    here = errors(table, learner="naive-bayes", **values)
    assert here.numbers["confusion"] == {"tp": tp, "fp": fp, "fn": fn, "tn": tn}
    assert errors(table, part="classes", learner="naive-bayes", seed=4).numbers["matrix"] == matrix
    assert not mlviz.lesson("your-data", "heart", learners="naive-bayes").view.onward


def test_many_classes_get_scikit_learns_matrix():
    outcome = errors(part="classes", learner="naive-bayes", classes=5)
    plane = outcome.settings.plane
    said = (
        mlviz.make_learner("naive-bayes")
        .fit(plane.points, plane.classes)
        .predict(plane.test_points)
    )
    assert outcome.numbers["matrix"] == metrics.confusion_matrix(plane.test_classes, said).tolist()
    clean = errors("circles", part="classes", classes=2, noise=0, learner="1-nn")
    assert clean.view.finding == "All 1,000 answers lie on the diagonal, so all are right."


def test_a_drawing_with_no_positive_to_test_on_asks_for_more():
    points = drawing((0.1, 0.1, 0), (0.2, 0.1, 0), (0.3, 0.1, 0), (0.9, 0.9, 1), erased=".~")
    assert errors(points=points).view.finding.endswith("Add three of each.")


@pytest.mark.parametrize(
    ("counts", "sought"), [((193, 7), 7), ((60, 30, 12, 2), 12), ((60, 6, 2), 6)]
)
def test_the_class_looked_for_is_a_rare_one_and_never_the_commonest(counts, sought):
    y = pd.Series(np.repeat(list("abcd")[: len(counts)], counts))
    found = errors(mlviz.Dataset(pd.DataFrame({"x": np.arange(len(y)) % 7}), y), learner="tree")
    assert found.numbers["confusion"]["tp"] + found.numbers["confusion"]["fn"] == sought


@pytest.mark.parametrize("threshold", [0, 0.05, 0.3, 0.5, 0.7, 0.95, 1])
def test_the_piles_names_keep_clear_of_the_threshold(threshold):
    marks = errors(threshold=threshold).view.picture.panels[0].marks
    names = [mark for mark in marks if isinstance(mark, Label) and "truly" in mark.text]
    assert [abs(name.x - threshold) > 0.35 for name in names] == [True, True]
