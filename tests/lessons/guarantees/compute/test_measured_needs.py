from itertools import product

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from mlviz.lessons.guarantees.compute import measured_needs as needs
from mlviz.lessons.guarantees.compute.sample_bounds import log10_examples_to_cover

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
    expected = 10 ** log10_examples_to_cover(12, 2 * 0.05)
    assert expected <= needs.function_trials(12, 0.05, seed=0).needed < 2 * expected


def test_one_run_short_of_epsilon_leaves_the_need_unknown():
    assert needs.Trials([[0.5, 0.0], [0.5, 0.3, 0.1]], epsilon=0.1).needed == 4
    assert needs.Trials([[0.5, 0.0], [0.5, 0.3, 0.2]], epsilon=0.1).needed is None
