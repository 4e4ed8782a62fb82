import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.data.dataset import Dataset
from mlviz.data.drawing import encode_points
from mlviz.figures.scene import Dots
from mlviz.lessons.generalization import LESSON, Settings
from mlviz.outcome import run_lesson


def lesson(**values):
    return mlviz.lesson("generalization", **values)


def mean_scores(seeds, **values):
    runs = [lesson(**values, opened=True, seed=seed).numbers for seed in range(seeds)]
    return [np.mean([run[name] for run in runs]) for name in ("test_accuracy", "sealed_accuracy")]


def crosses(panel):
    return sum(len(m.points) for m in panel.marks if isinstance(m, Dots) and m.shape == "x")


@pytest.mark.parametrize(
    ("values", "least"), [({"part": "tuning", "tries": 200}, 0.68), ({"part": "selection"}, 0.9)]
)
def test_on_noise_the_contaminated_score_is_well_above_chance_and_the_sealed_one_is_at_it(
    values, least
):
    contaminated, sealed = mean_scores(6, **values)
    assert contaminated > least
    assert sealed == pytest.approx(0.5, abs=0.02)


def test_selecting_after_splitting_leaves_the_test_set_at_chance():
    test, _ = mean_scores(12, part="selection", select="after")
    assert test == pytest.approx(0.5, abs=0.1)


def test_the_sealed_score_is_hidden_until_opened_and_again_after_any_other_choice():
    assert "sealed_accuracy" not in lesson(part="tuning").numbers
    opened = Settings(part="tuning").after({"opened": True})
    assert opened.opened
    assert not opened.after({"tries": 20}).opened


def test_a_clicked_try_is_the_one_that_is_scored():
    untried = lesson(part="tuning", tries=0)
    assert untried.view.finding.startswith("Nothing has been tried")
    pick = untried.view.picture.panels[0].marks[0].picks[37]
    clicked = lesson(part="tuning", tries=0, **pick)
    assert clicked.numbers["tries"] == 1
    assert clicked.numbers["test_accuracy"] == clicked.result.tuning.test_accuracy[37]


def test_every_mistake_that_is_counted_is_crossed():
    outcome = lesson(learner="logistic")
    numbers = outcome.numbers
    expected = [
        count * (1 - numbers[accuracy][labels])
        for labels in ("real", "random")
        for accuracy, count in (("train_accuracy", 100), ("test_accuracy", 300))
    ]
    assert [crosses(panel) for panel in outcome.view.picture.panels] == pytest.approx(expected)
    assert "agree to within" in outcome.view.finding


def test_the_average_appears_only_after_the_last_round():
    second, end = lesson(part="folds", step=2), lesson(part="folds", step=6)
    mistakes = end.numbers["fold_mistakes"]
    assert crosses(second.view.picture.panels[1]) == mistakes[1]
    assert crosses(end.view.picture.panels[1]) == sum(mistakes)
    assert "Cross-validation says" not in second.view.finding
    assert f"Cross-validation says {100 - sum(mistakes)}%" in end.view.finding


@pytest.mark.parametrize("part", ["labels", "folds"])
def test_one_example_is_too_few_to_learn_from(part):
    assert "two classes" in lesson(part=part, n=1).view.finding


@pytest.mark.parametrize("part", ["labels", "folds"])
@pytest.mark.parametrize("rows", [2, 40])
def test_a_students_own_table_is_used_however_small(part, rows):
    X = pd.DataFrame(np.random.default_rng(0).random((rows, 2)), columns=["width", "height"])
    table = Dataset(X, pd.Series(["yes", "no"] * (rows // 2)))
    outcome = run_lesson(LESSON, {"part": part, "learner": "svm", "step": 99}, table)
    assert outcome.numbers["examples"] + outcome.numbers["test_examples"] == rows
    assert {axis.title for axis in outcome.view.picture.panels[1].axes} == {"width", "height"}


@pytest.mark.parametrize("part", ["tuning", "selection"])
def test_an_opened_set_is_spent_and_a_new_sample_comes_sealed(part):
    opened = lesson(part=part, opened=True, seed=9999)
    (button,) = opened.view.picture.buttons
    fresh = opened.settings.after(button.pick)
    assert (button.label, fresh.seed, fresh.opened) == ("New sample", 0, False)


def test_a_drawing_outlasts_a_change_of_size():
    points = encode_points(np.array([[0.5, 0.5]]), np.array([1]))
    assert len(Settings(points=points).after({"n": 20}).plane.points) == 21
