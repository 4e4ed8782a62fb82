from itertools import product
from math import comb

import numpy as np
import pytest
from sklearn.naive_bayes import BernoulliNB

from mlviz import make_learner
from mlviz.errors import InputError
from mlviz.lessons.no_free_lunch.compute import (
    enumerated,
    every_function,
    fewest_leaves,
    unlike_pairs,
)

CUBE = np.array(list(product([False, True], repeat=3)))


@pytest.mark.parametrize(("features", "n"), [(3, 1), (3, 4), (3, 7), (4, 4)])
def test_every_learners_scores_are_those_of_tossing_coins(features, n):
    found, unseen = enumerated(features, n, 0), 2**features - n
    assert sorted([*found.seen, *found.unseen]) == list(range(2**features))
    for right in found.right.values():
        assert np.bincount(right).tolist() == [2**n * comb(unseen, k) for k in range(unseen + 1)]
    assert list(found.mean_accuracy().values()) == [0.5] * 5


@pytest.mark.parametrize("learner", ["1-nn", "tree", "majority"])
def test_a_shared_fit_scores_as_a_fit_to_the_function_itself_does(learner):
    found = enumerated(3, 4, 0)
    for number in np.random.default_rng(0).integers(256, size=12):
        y = np.array([number >> example & 1 for example in range(8)])
        model = make_learner(learner).fit(CUBE[found.seen] * 1.0, y[found.seen])
        score = model.score(CUBE[found.unseen] * 1.0, y[found.unseen])
        assert found.right[learner][number] == 4 * score


def test_naive_bayes_guesses_as_scikit_learns_does_unless_it_is_a_toss_up():
    found, compared = enumerated(3, 4, 0), 0
    for labels in np.array(list(product([False, True], repeat=4)))[1:-1]:
        chances = BernoulliNB().fit(CUBE[found.seen], labels).predict_proba(CUBE[found.unseen])
        clear = ~np.isclose(chances[:, 1], 0.5)
        assert (found.guess("naive-bayes", labels) == (chances[:, 1] > 0.5))[clear].all()
        compared += clear.sum()
    assert compared > 40


def test_unlike_neighbors_are_those_counted_pair_by_pair():
    pairs = [(a, b) for a in range(16) for b in range(a) if (a ^ b).bit_count() == 1]
    for number in np.random.default_rng(0).integers(2**16, size=50):
        assert unlike_pairs(4)[number] == sum((number >> a ^ number >> b) & 1 for a, b in pairs)


def test_the_fewest_leaves_are_the_least_among_all_trees():
    def trees(masks):
        """Each tree's function, as a number, and its leaves."""
        found = {(0, 1), (255, 1)}
        for mask in masks:
            below = trees(masks - {mask})
            found |= {(f & ~mask | g & mask, i + j) for (f, i), (g, j) in product(below, below)}
        return found

    least = dict(sorted(trees({0b11110000, 0b11001100, 0b10101010}), reverse=True))
    assert fewest_leaves(3).tolist() == [least[number] for number in range(256)]


def test_only_parity_and_its_opposite_need_a_leaf_for_every_example():
    assert np.flatnonzero(fewest_leaves(4) == 16).tolist() == [0x6996, 0x9669]


def test_five_features_are_refused():
    with pytest.raises(InputError, match="at most 4 features"):
        every_function(5)
