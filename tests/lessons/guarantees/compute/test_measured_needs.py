from itertools import product

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from mlviz.lessons.guarantees.compute import measured_needs as needs
from mlviz.lessons.guarantees.compute.measured_needs import Attempt, Goal

EVERY_EXAMPLE = np.array(list(product([False, True], repeat=8)))


@pytest.mark.parametrize(("depth", "leaves"), [(0, 4), (3, 64), (5, 12), (10, 16)])
def test_a_learned_trees_error_is_its_share_of_all_examples_wrong(depth, leaves):
    rng = np.random.default_rng(depth)
    truth = needs.hidden_tree(8, depth, leaves, rng)
    levels = np.count_nonzero(truth.paths, axis=1)
    assert (len(levels), levels.max()) == (min(leaves, 2**depth), min(depth, 8))
    assert (0.5**levels).sum() == 1
    bits = rng.permutation(EVERY_EXAMPLE)[:40]
    model = DecisionTreeClassifier(random_state=0).fit(bits, truth.label(bits))
    wrong = model.predict(EVERY_EXAMPLE) != truth.label(EVERY_EXAMPLE)
    assert truth.disagreement(needs.leaves_of(model)) == wrong.mean()


@pytest.mark.parametrize("n", [1, 10, 30, 100])
def test_a_learned_conjunctions_error_is_its_share_of_all_examples_wrong(n):
    bits = np.random.default_rng(n).permutation(EVERY_EXAMPLE)[:n]
    positive = bits[bits[:, :3].all(axis=1)]
    says_yes = (positive == EVERY_EXAMPLE[:, None]).any(axis=1).all(axis=1)
    assert needs.conjunction_error(bits, 3) == (says_yes != EVERY_EXAMPLE[:, :3].all(axis=1)).mean()


def test_a_real_table_needs_what_its_formula_says():
    # A table is wrong on half of what it has not seen: 2^12 ln 10 examples leave a tenth unseen.
    needed = needs.function_trials(12, Goal(0.05, None), seed=0).needed
    assert needed == pytest.approx(2**12 * np.log(10), rel=0.1)


@pytest.mark.parametrize("need", [1, 2, 3, 21, 513, 848, 5000, 16_384])
def test_a_need_is_measured_more_finely_than_by_doubling(need):
    run = needs.attempts_until(Goal(0.1, None), lambda n: Attempt(n, n < need), 2**14)
    assert need <= run[-1].n < need / 0.97
    assert [at.n for at in run] == sorted({at.n for at in run})
    assert [at.error for at in run] == [1] * (len(run) - 1) + [0]


def test_a_learner_that_is_good_at_the_demand_never_needs_more():
    run = needs.attempts_until(Goal(0.1, 848), lambda n: Attempt(n, n != 848 and n < 2000), 2**14)
    assert run[-1].n == 848


def test_a_run_stops_at_its_budget_whatever_the_demand():
    run = needs.attempts_until(Goal(0.1, 848), lambda n: Attempt(n, 1), 8)
    assert [at.n for at in run] == [1, 2, 4, 8]


@pytest.mark.parametrize("depth", [0, 1, 4])
def test_the_tree_learner_stays_inside_the_space_that_the_bound_counts(monkeypatch, depth):
    levels, fits, fit = [], [], DecisionTreeClassifier.fit

    def watched(model, bits, classes):
        levels.append(fit(model, bits, classes).get_depth())
        fits.append(model.score(bits, classes) == 1)
        return model

    monkeypatch.setattr(DecisionTreeClassifier, "fit", watched)
    trials = needs.tree_trials.__wrapped__(12, depth, 16, Goal(0.05, None), seed=0)
    assert max(levels) == depth
    assert sum(not at.fits for run in trials.runs for at in run) <= fits.count(False)
    assert all(at.fits for run in trials.runs for at in run) == all(fits) == (depth < 4)


def test_one_run_short_of_epsilon_leaves_the_need_unknown():
    def trials(last):
        quick, slow = [Attempt(1, 0.5), Attempt(2, 0)], [Attempt(1, 0.5), Attempt(4, last)]
        return needs.Trials([quick, slow], Goal(0.1, None))

    assert (trials(0.1).needed, trials(0.2).needed) == (4, None)
