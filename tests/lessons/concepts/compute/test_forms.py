from itertools import combinations_with_replacement

import numpy as np
import pytest

from mlviz.lessons.concepts.compute.forms import activations, has_threshold, learn_forms
from mlviz.lessons.concepts.compute.shapes import BITS, members


def pair_sums(rows):
    return {tuple(a + b) for a, b in combinations_with_replacement(rows, 2)}


@pytest.mark.parametrize("join", ["and", "or", "one", "and-or"])
@pytest.mark.parametrize("conditions", ["blue large", "blue green", "solid square green"])
def test_no_threshold_exists_just_when_two_members_add_up_to_two_others(conditions, join):
    labels = members(conditions.split(), join)
    assert has_threshold(labels) == pair_sums(BITS[labels]).isdisjoint(pair_sums(BITS[~labels]))


def test_the_traced_network_gives_scikit_learns_output():
    network = learn_forms(members(("blue", "large"), "one"), 30, seed=0).network
    np.testing.assert_allclose(activations(network, BITS)[1], network.predict_proba(BITS)[:, 1])


def test_the_learners_never_see_the_other_shapes_labels():
    labels = members(("blue", "large"), "or")
    forms = learn_forms(labels, 12, seed=0)
    flipped = learn_forms(labels ^ ~forms.seen, 12, seed=0)
    for id, answers in forms.answers.items():
        np.testing.assert_array_equal(flipped.answers[id], answers)
