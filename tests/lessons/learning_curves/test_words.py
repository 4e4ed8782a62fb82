import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linprog
from scipy.stats import ttest_rel

import mlviz
from mlviz.errors import InputError
from mlviz.lessons.learning_curves import LESSON, Settings, any_data, bayes_vs_rules
from mlviz.lessons.learning_curves.compute import figure2
from mlviz.lessons.learning_curves.compute.curves import Curves
from mlviz.lessons.learning_curves.compute.rule_concepts import draw_concept, draw_sample

SIZES = (10, 100, 1000)


def lesson(data=None, **settings):
    return mlviz.lesson("learning-curves", data, **settings)


def view_of(runs, **settings):
    return bayes_vs_rules.show(Settings(**settings), bayes_vs_rules.summary(runs, "live"))


def run(bayes, rules, bent=True):
    return figure2.Run(SIZES, bayes, rules, bent)


def is_flat(concept):
    """By linear programming, over every value of the features that matter."""
    used = sorted({j for rule in concept.rules for j in rule})
    X = np.array(list(itertools.product((0, 1), repeat=len(used))))
    meets = [np.all([X[:, used.index(j)] == v for j, v in r.items()], 0) for r in concept.rules]
    sides = np.where(np.any(meets, axis=0), -1, 1)[:, None] * np.c_[X, np.ones(len(X))]
    return linprog(0 * sides[0], sides, -np.ones(len(X)), bounds=(None, None)).success


def test_a_flat_frontier_is_not_called_wrong_for_one_rule():
    shown = lesson(rule_count=1, rule_length=4, runs=3)
    assert all(is_flat(draw_concept(figure2.stream(0, i, figure2.CONCEPT), 1, 4)) for i in range(3))
    assert shown.numbers["bent_runs"] == 0
    assert "naive Bayes assumes a flat frontier, which one rule really has." in shown.view.setup


def test_a_concept_is_found_bent_just_when_no_flat_frontier_fits_it():
    concepts = [draw_concept(seed, 2 + seed % 2, 1) for seed in range(30)]
    bent = [c.is_bent(*draw_sample(c, figure2.TEST_SIZE, 0), 1) for c in concepts]
    assert bent == [not is_flat(concept) for concept in concepts]
    assert 5 < sum(bent) < 25


def test_every_stored_runs_concept_is_bent():
    assert "wrongly assumes a flat frontier." in lesson().view.setup
    for index in range(figure2.STORED_RUNS):
        concept = draw_concept(figure2.stream(figure2.STORED_SEED, index, figure2.CONCEPT))
        assert concept.is_bent(*draw_sample(concept, 400, 0), 1)


@pytest.mark.parametrize(
    ("bent", "says"),
    [
        (0, "naive Bayes assumes a flat frontier, which such simple rules can have."),
        (1, "naive Bayes assumes a flat frontier, wrongly in at least 1 run."),
        (3, "naive Bayes wrongly assumes a flat frontier."),
    ],
)
def test_the_assumption_is_called_wrong_only_in_the_runs_that_prove_it(bent, says):
    runs = [run((0.7,) * 3, (0.6,) * 3, i < bent) for i in range(3)]
    assert says in view_of(runs, rule_count=2).setup


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        (
            (0.6, 0.8, 0.9),
            # Halfway from 10 to 100 on a log axis is 32.
            "clearly leads at 10 examples. The rules pass it near 30 and end ahead, 90% to 70%.",
        ),
        ((0.7, 0.7, 0.7), "never clearly leads. At 1,000 examples, both have 70%."),
        ((0.7, 0.7, 0.702), "The rules are never behind, and end ahead, 70.2% to 70.0%."),
        ((0.5, 0.5, 0.6), "leads from 10 to 1,000 examples. It ends ahead, 70% to 60%."),
        ((0.5, 0.8, 0.6), "at 10 and at 1,000 examples; the rules do at 100. It ends ahead,"),
        (
            (0.8, 0.8, 0.7),
            "never clearly leads; the rules do from 10 to 100 examples. At 1,000, both have 70%.",
        ),
    ],
)
def test_the_finding_says_who_led_and_when(rules, says):
    assert says in view_of([run((0.7,) * 3, rules)] * 3).finding


def test_a_lead_is_called_clear_since_the_curve_may_be_higher_elsewhere_too():
    middle = (0.4, 0.5, 0.9)
    assert np.mean(middle) < 0.7 and ttest_rel([0.7] * 3, middle).pvalue > 0.05
    view = view_of([run((0.7,) * 3, (0.6, each, 0.9)) for each in middle])
    assert view.finding.startswith("Naive Bayes clearly leads at 10 examples. The rules pass it")


def test_a_gap_that_a_t_test_doubts_is_no_win_and_not_the_widest_lead():
    last = (0.4, 0.5, 0.9)
    assert ttest_rel([0.7] * 3, last).pvalue > 0.05
    view = view_of([run((0.7,) * 3, (0.68, 0.7, end)) for end in last])
    assert view.finding.endswith("At 1,000 it has 70% and the rules 60%: no clear winner.")
    assert "At 10 examples, its widest clear lead, naive Bayes wins 3 of the 3 runs." in view.notes


@pytest.mark.parametrize(
    ("runs", "noise", "says"),
    [
        (2, 0.1, "So far, at 1,000 examples"),
        (3, 0.5, "any gap from 50% is luck"),
    ],
)
def test_no_lead_is_claimed_from_two_runs_or_from_labels_that_are_coin_tosses(runs, noise, says):
    view = view_of([run((0.52, 0.5, 0.49), (0.5, 0.5, 0.51))] * runs, noise=noise)
    assert says in view.finding
    assert view.finding.endswith("naive Bayes has 49% and the rules 51%.")
    assert "Crossover" not in [trace.name for trace in view.picture[0].figure.data]
    assert not any("lead" in note for note in view.notes)


def any_data_view(**means):
    """Three runs that agree."""
    sizes = SIZES[: len(next(iter(means.values())))]
    curves = Curves(sizes, {id: np.array([each] * 3) for id, each in means.items()}, ("svm",))
    numbers = {"sizes": list(sizes), "runs": 3, "test_examples": 100} | any_data._means(curves)
    settings = Settings(part="data", learners=tuple(means))
    return any_data.show(settings, any_data.Result(curves, "Made up", (), numbers))


@pytest.mark.parametrize(
    ("means", "says"),
    [
        ({"tree": (0.6,)}, "Decision tree gets 60% with 10 examples."),
        ({"tree": (0.6, 0.9)}, "Decision tree goes from 60% with 10 examples to 90% with 100."),
        (
            {"tree": (0.601, 0.599)},
            "Decision tree gets 60% with 10 examples, and the same with 100.",
        ),
        ({"tree": (0.6, 0.9), "svm": (0.5, 0.8)}, "With 100 examples, the tree leads, at 90%."),
        (
            {"tree": (0.6, 0.8), "svm": (0.5, 0.9)},
            "With 10 examples, the tree leads, at 60%. With 100, the SVM leads, at 90%.",
        ),
        ({"tree": (0.5, 1), "svm": (0.5, 1)}, "With 100 examples, every learner has 100%."),
        (
            {"tree": (0.5, 0.9), "svm": (0.5, 0.9), "knn": (0.5, 0.7)},
            "With 100 examples, no learner clearly leads; the best score is 90%.",
        ),
    ],
)
def test_any_datas_finding_names_only_those_who_lead(means, says):
    view = any_data_view(**means)
    assert view.finding == says
    assert "The SVM used up its steps before it settled, in some fits." in view.notes
    assert (f"k-NN uses k = {mlviz.make_learner('knn').k}." in view.notes) == ("knn" in means)


@pytest.mark.parametrize(
    ("rows", "learner", "limited"), [(12, "5-nn", True), (12, "1-nn", False), (80, "5-nn", False)]
)
def test_k_is_said_to_be_limited_only_where_a_size_limits_it(rows, learner, limited):
    table = mlviz.Dataset(pd.DataFrame({"x": range(rows)}), pd.Series(list("ab") * (rows // 2)))
    shown = lesson(table, learners=learner, runs=3)
    assert (min(shown.numbers["sizes"]) < mlviz.make_learner(learner).k) == limited
    assert any("k is limited" in note for note in shown.view.notes) == limited


def test_one_test_row_names_no_leader():
    table = mlviz.Dataset(pd.DataFrame({"x": range(4)}), pd.Series(list("aabb")))
    view = lesson(table, learners="tree,majority", runs=3).view
    assert view.finding.endswith("A test of 1 row is too small to say which learner leads.")
    assert "tests on 1 of the 4 rows" in " ".join(view.notes)


def test_before_the_first_run_nothing_is_judged():
    curves = Curves(SIZES, {"tree": np.empty((0, 3))})
    view = any_data.show(Settings(part="data"), any_data.Result(curves, "Made up", (), {}))
    assert view.finding == "The first run is under way."


def test_notes_say_where_the_examples_are_from_and_when_there_is_one_class():
    fresh = lesson(part="data", learners="majority", runs=3).view
    assert fresh.notes[0].startswith("Each run draws new training examples and 1,000 new test")
    table = mlviz.Dataset(pd.DataFrame({"x": range(10)}), pd.Series(["a"] * 10))
    notes = lesson(table, learners="tree", runs=3).view.notes
    assert notes[0] == "Every row has the same class, so there is nothing to learn."


def test_too_many_curves_are_refused_with_the_most_that_are_allowed():
    with pytest.raises(InputError, match="100 runs allow at most 3 learners"):
        lesson(part="data", runs=100, learners="tree,svm,knn,forest")


@pytest.fixture(scope="module")
def four_rules():
    return lesson(part="rules", rule_count=4, rule_length=4)


@pytest.mark.parametrize(
    ("step", "found", "says"), [(0, 0, "none of the 4"), (4, 3, "3 of the 4"), (6, 4, "all 4")]
)
def test_the_rules_found_are_those_with_the_very_same_conditions(four_rules, step, found, says):
    fit, settings = four_rules.result.fits[step], four_rules.settings
    written = [{c.feature: c.value for c in r.conditions} for r in fit.learned_rules if r.label]
    assert sum(rule in written for rule in fit.concept.rules) == found
    view = LESSON.view(settings.having({"size": figure2.SIZES[step]}), four_rules.result)
    assert view.finding.endswith(
        f"writes {len(fit.learned_rules)} rules and finds {says} true rules exactly."
    )
    assert f"{len(written)} for the positive class" in view.notes[0]
    assert view.picture.panels[0].caption == "1 to 4 of 4, shortest first"


@pytest.mark.parametrize(
    ("true", "written", "found", "says"),
    [
        (1, 0, 0, "writes no rules and does not find the true rule exactly."),
        (1, 1, 1, "writes 1 rule and finds the true rule exactly."),
        (2, 2, 2, "writes 2 rules and finds both true rules exactly."),
    ],
)
def test_one_or_two_true_rules_read_as_english(four_rules, true, written, found, says):
    counts = {"learned_rules": [written] * 7, "found_exactly": [found] * 7}
    result = replace(four_rules.result, numbers=four_rules.numbers | counts)
    settings = four_rules.settings.having({"rule_count": true})
    assert LESSON.view(settings, result).finding.endswith(says)


@pytest.mark.parametrize(
    ("crossover", "leads_at", "place"),
    [(None, [1000], 0), (499, [], 0), (500, [], 1), (2000, [], 1), (2001, [], 2), (None, [], 2)],
)
def test_the_question_is_decided_at_the_bounds_that_its_options_name(crossover, leads_at, place):
    numbers = {"crossover": crossover, "sizes": SIZES, "c45_rules_leads_at": leads_at}
    assert LESSON.questions[0].decide(numbers) == place
