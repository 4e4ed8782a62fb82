import json

import numpy as np
import pandas as pd
import pytest
import shapely
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import mlviz
from mlviz.catalog import LESSONS
from mlviz.data.bundled import bundled
from mlviz.data.drawing import encode_points
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Dots, Line
from mlviz.figures.scene_json import scene_json
from mlviz.figures.theme import CLASS_COLORS, FOCUS
from mlviz.lessons.components.compute.mixes import (
    MIXES,
    WORKING,
    Mix,
    changes,
    nearest,
    objection,
)
from mlviz.lessons.components.compute.table import ENTRIES, KNOWN
from mlviz.links import read_link

RULES = {"representation": "rules", "evaluation": "information-gain"}


def mixed(**settings):
    return mlviz.lesson("components", part="mix", **settings)


def marks(outcome, panel, kind, color):
    (found,) = (p for p in outcome.view.picture.panels if p.id == panel)
    return [mark for mark in found.marks if isinstance(mark, kind) and mark.color == color]


def lit(outcome):
    panels = outcome.view.picture.panels
    return [area.name for panel in panels for area in marks(outcome, panel.id, Area, FOCUS)]


def drawing(unit_points, classes):
    return encode_points(np.array(unit_points), np.array(classes)) + ".~"


def test_a_learner_lights_its_three_parts_and_a_part_lights_its_learners():
    tree = mlviz.lesson("components", learner="tree")
    assert lit(tree) == ["ID3 decision tree", "Decision trees", "Information gain", "Greedy search"]
    constrained = mlviz.lesson("components", entry="constrained")
    assert lit(constrained)[:2] == ["SVM", "Robust LP"]
    assert list(constrained.numbers["parts"]) == ["svm", "robust-lp"]


def test_every_name_on_the_map_leads_to_a_mix_or_a_lesson_that_runs_it():
    nowhere = set()
    for setting, ids in [("learner", KNOWN), ("entry", ENTRIES)]:
        for id in ids:
            outcome = mlviz.lesson("components", **{setting: id})
            (button,) = outcome.view.picture.buttons
            assert outcome.settings.after(button.pick).mix in WORKING
            for link in outcome.view.onward:
                slug, values = read_link(link.address)
                assert LESSONS[slug].settings(**values)
            if "cannot be mixed" in outcome.view.finding and not outcome.view.onward:
                nowhere.add(id)
    assert nowhere == set()


def test_every_working_mix_runs_and_draws_the_accuracy_that_it_states():
    assert len(WORKING) == 2 * 6 * 3 + 3 + 3 * 3
    for mix in WORKING:
        outcome = mixed(**mix._asdict(), n=16, units=1, thresholds=4, rate=0.3)
        assert outcome.numbers["ending"] != "refused"
        plane = outcome.settings.plane
        areas = marks(outcome, "representation", Area, CLASS_COLORS[1])
        says_second = shapely.union_all([area.shape for area in areas])
        inside = shapely.contains_xy(says_second, *plane.points.T)
        assert np.mean(inside == plane.classes) == outcome.numbers["train_accuracy"], mix


def test_every_other_mix_says_why_and_offers_the_nearest_that_runs():
    for mix in set(MIXES) - set(WORKING):
        offered = nearest(mix)
        assert objection(mix).endswith(".")
        assert set(offered) <= set(WORKING)
        assert changes(mix, offered[0]) == min(changes(mix, other) for other in WORKING)
        assert all(any(part in other for other in offered) for part in mix)


def test_a_refusal_has_a_button_for_each_way_out():
    refused = mixed(optimizer="linear-programming")
    assert "logarithm" in refused.view.finding
    buttons = {b.label: refused.settings.after(b.pick).mix for b in refused.view.picture.buttons}
    assert buttons == {
        "Switch to Cost": Mix("hyperplane", "cost", "linear-programming"),
        "Switch to Gradient descent": Mix("hyperplane", "likelihood", "gradient-descent"),
    }


def test_branch_and_bound_refuses_past_its_limit_and_each_button_gets_it_running():
    settings = RULES | {"optimizer": "branch-and-bound", "thresholds": 32}
    view = mixed(**settings).view
    assert "at most 1,000,000" in view.finding
    endings = [mixed(**settings | b.pick).numbers["ending"] for b in view.picture.buttons]
    assert endings == ["finished", "finished"]


def test_the_default_mix_is_scikit_learns_logistic_regression():
    outcome = mixed()
    plane = outcome.settings.plane
    reference = make_pipeline(StandardScaler(), LogisticRegression(C=np.inf))
    score = reference.fit(plane.points, plane.classes).score(plane.test_points, plane.test_classes)
    assert outcome.numbers["test_accuracy"] == pytest.approx(score, abs=0.002)


def test_the_path_drawn_is_the_one_that_ran_and_the_charges_drawn_are_its_loss():
    outcome = mixed(step=3)
    descent = outcome.result.descent
    (trail,) = marks(outcome, "search", Line, FOCUS)
    assert np.array_equal(trail.path, descent.path[:4, :2])
    dots = [d.points for c in CLASS_COLORS[:2] for d in marks(outcome, "evaluation", Dots, c)]
    assert np.vstack(dots)[:, 1].mean() == pytest.approx(descent.losses[3])


def test_the_shaded_valley_is_the_loss_that_was_searched():
    problem = mixed(evaluation="posterior").result.problem
    shading = problem.landscape(np.array([1.0, 2.0]), np.array([-3.0]), 0.5)
    expected = [problem.objective(np.array([across, -3, 0.5]))[0] for across in (1, 2)]
    assert shading[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    "settings",
    [
        {"evaluation": "cost", "optimizer": "linear-programming"},
        {"evaluation": "margin", "optimizer": "quadratic-programming"},
        {"representation": "network", "optimizer": "quasi-newton"},
        RULES | {"optimizer": "branch-and-bound"},
    ],
)
def test_opposite_examples_on_one_spot_get_half_right(settings):
    outcome = mixed(points=drawing([[0.5, 0.5]] * 2, [0, 1]), **settings)
    assert "50% of its training examples" in outcome.view.finding
    json.dumps(scene_json(outcome.view.picture, outcome.settings), allow_nan=False)


def test_a_table_of_three_classes_is_cut_down_to_two_and_says_so():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(rng.normal(size=(300, 2)), columns=["length", "mass"])
    y = pd.Series(np.select([X.length > 0.8, X.length < -0.8], ["long", "short"], "middling"))
    outcome = mixed(data=mlviz.Dataset(X, y), **RULES, optimizer="beam")
    assert outcome.numbers["test_accuracy"] > 0.85
    notes = " ".join(outcome.view.notes)
    assert "middling and the rest" in notes
    assert "a random 120 of" in notes


def test_too_many_examples_are_refused():
    with pytest.raises(InputError, match="at most 200 examples"):
        mixed(points=drawing(np.full((201, 2), 0.5), [0] * 201))


@pytest.mark.parametrize("settings", [{}, {"evaluation": "accuracy"}], ids=["runs", "refused"])
def test_real_data_is_credited(settings):
    assert bundled("penguins").credit in mixed(data="penguins", **settings).view.notes


def test_a_networks_steps_stand_over_their_own_ticks():
    outcome = mixed(representation="network", step=10)
    (trail,) = marks(outcome, "search", Line, FOCUS)
    ticks = {text: at for at, text in outcome.view.picture.panels[2].axes[0].ticks.items()}
    for step in (0, 3, 10):
        expected = ticks[str(step)], outcome.result.descent.losses[step]
        assert trail.path[step] == pytest.approx(expected)
