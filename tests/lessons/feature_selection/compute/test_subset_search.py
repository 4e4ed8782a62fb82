from itertools import combinations

import numpy as np
import pytest
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.naive_bayes import GaussianNB

from mlviz.lessons.feature_selection.compute.subset_search import backward, forward

both = pytest.mark.parametrize("search", [forward, backward])


def every_subset(d):
    return [subset for size in range(d + 1) for subset in combinations(range(d), size)]


@both
def test_each_move_is_the_one_that_scikit_learn_makes(search):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(240, 6))
    y = X[:, 1] + X[:, 2] + X[:, 4] + rng.normal(size=240) > 0
    train, tuning = np.arange(30), np.arange(30, 240)

    def accuracy(subset):
        if not subset:
            return 0
        part = X[:, list(subset)]
        return GaussianNB().fit(part[train], y[train]).score(part[tuning], y[tuning])

    trace = search(6, lambda subsets: [accuracy(subset) for subset in subsets], 100)
    assert len(trace.rounds) >= 2
    for round in trace.rounds:
        theirs = SequentialFeatureSelector(
            GaussianNB(),
            n_features_to_select=len(round.best.subset),
            direction=search.__name__,
            cv=[(train, tuning)],
        ).fit(X, y)
        assert round.best.subset == tuple(theirs.get_support(indices=True))


@both
def test_it_finds_the_best_of_all_subsets_when_features_act_alone(search):
    for seed in range(20):
        worth = np.random.default_rng(seed).normal(size=6)
        table = {subset: worth[list(subset)].sum() for subset in every_subset(6)}
        trace = search(6, lambda subsets, table=table: [table[s] for s in subsets], 100)
        assert trace.end.subset == max(table, key=table.get)


@both
@pytest.mark.parametrize("budget", [1, 4, 7, 8, 12, 100])
def test_the_trace_holds_every_fit_and_ends_on_the_best_within_the_budget(search, budget):
    for seed in range(20):
        rng, asked = np.random.default_rng(seed), []
        table = {subset: rng.integers(8) for subset in every_subset(6)}

        def score(subsets, table=table, asked=asked):
            asked += subsets
            return [table[subset] for subset in subsets]

        trace = search(6, score, budget)
        nodes = [trace.start, *(node for round in trace.rounds for node in round.tried)]
        assert [(n.fit, n.subset, n.accuracy) for n in nodes] == [
            (fit, subset, table[subset]) for fit, subset in enumerate(asked, 1)
        ]
        assert trace.fits == len(asked) <= budget
        assert trace.end.subset == max(asked, key=lambda s: (table[s], -len(s)))
        assert trace.out_of_fits == (search(6, score, 100).fits > budget)


@both
def test_a_tie_goes_to_the_smaller_subset(search):
    assert search(4, lambda subsets: [2 in s for s in subsets], 100).end.subset == (2,)
