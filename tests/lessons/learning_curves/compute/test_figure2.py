import pickle

import numpy as np
import pandas as pd
import pytest

from mlviz.lessons.learning_curves.compute import figure2
from mlviz.lessons.learning_curves.compute.rule_concepts import draw_sample
from tests.paths import SAMPLES

REFERENCE = pd.read_csv(SAMPLES / "figure2" / "reference.csv")


@pytest.mark.parametrize("learner", ["naive_bayes", "c45_rules"])
def test_the_stored_curve_is_within_four_points_of_the_reference(learner):
    runs = figure2.stored_runs()
    assert [run.sizes for run in runs] == [tuple(REFERENCE.n)] * 100
    curve = 100 * np.mean([getattr(run, learner) for run in runs], axis=0)
    assert curve == pytest.approx(REFERENCE[learner].to_numpy(), abs=4)


@pytest.mark.parametrize("index", [0, 41, 99])
def test_a_stored_run_equals_its_recomputation(index):
    assert figure2.run(0, index) == figure2.stored_runs()[index]


def test_a_size_does_not_depend_on_which_others_are_asked_for():
    # The function and its result both cross a process boundary as pickles.
    run = pickle.loads(pickle.dumps(figure2.run))
    both = pickle.loads(pickle.dumps(run(5, 2, 16, 6, 0.1, sizes=(30, 300))))
    alone = run(5, 2, 16, 6, 0.1, sizes=(300,))
    assert (alone.naive_bayes, alone.c45_rules) == (both.naive_bayes[1:], both.c45_rules[1:])


def test_noise_reaches_the_training_labels_but_not_the_test_labels():
    clean, noisy = (figure2.run(0, 0, 1, 4, noise, sizes=(30, 1000)) for noise in (0, 0.3))
    assert noisy.naive_bayes[0] < clean.naive_bayes[0]
    # Noisy test labels would hold any learner to about 70%.
    assert noisy.naive_bayes[1] > 0.8


def test_an_easy_concepts_true_rules_are_among_those_learned():
    comparison = figure2.compare_rules(0, 0, rule_count=3, rule_length=4, size=3000)
    true, learned = (
        {frozenset(rule.conditions) for rule in rules if rule.label == 1}
        for rules in (comparison.true_rules, comparison.learned_rules)
    )
    assert len(true) == 3
    assert true == learned


def test_the_rules_shown_are_those_that_the_run_scored():
    shown = figure2.compare_rules(1, 2, 16, 6, 0.1, size=300)
    X, y = draw_sample(shown.concept, figure2.TEST_SIZE, figure2.stream(1, 2, figure2.TEST))
    rules = shown.learned_rules
    meets = [np.all([X[:, c.feature] == c.value for c in r.conditions], axis=0) for r in rules]
    predictions = np.select(meets, [rule.label for rule in rules], shown.default)
    assert figure2.run(1, 2, 16, 6, 0.1, sizes=(300,)).c45_rules == (np.mean(predictions == y),)
