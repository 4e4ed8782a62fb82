from itertools import combinations, product

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import connected_components
from sklearn.metrics import mutual_info_score
from sklearn.naive_bayes import CategoricalNB

from mlviz.learners.augmented_bayes import MOST_LINKED, TAN, Factors, chow_liu

SIZES = [2, 3, 2, 4, 3]


def tangled(seed):
    rng = np.random.default_rng(seed)
    classes = rng.integers(3, size=400)
    columns = [classes]
    for size in SIZES:
        source = columns[rng.integers(len(columns))]
        columns.append(np.where(rng.random(400) < 0.6, source % size, rng.integers(size, size=400)))
    return np.column_stack(columns[1:]), classes


@pytest.mark.parametrize("seed", range(4))
def test_with_no_arrows_it_is_scikit_learns_naive_bayes(seed):
    codes, classes = tangled(seed)
    stock = CategoricalNB(min_categories=SIZES).fit(codes, classes)
    np.testing.assert_allclose(
        Factors(codes, SIZES, classes).probabilities(codes), stock.predict_proba(codes)
    )


def test_with_arrows_the_factors_are_smoothed_counts_and_make_a_distribution():
    codes, classes = tangled(0)
    factors = Factors(codes, SIZES, classes, [(0, 1), (2, 1), (1, 4)])
    given = (codes[:, 0] == 1) & (codes[:, 2] == 0) & (classes == 2)
    counted = (1 + (codes[given, 1] == 2).sum()) / (3 + given.sum())
    assert factors.factor(1, np.array([1, 2, 0, 0, 0]))[2] == pytest.approx(counted)
    every = np.array(list(product(*map(range, SIZES))))
    np.testing.assert_allclose(
        np.prod([factors.factor(j, every) for j in range(5)], axis=0).sum(axis=0), 1
    )


@pytest.mark.parametrize("seed", range(4))
def test_no_other_tree_shares_more_than_chow_and_lius(seed):
    codes, classes = tangled(seed)
    shared = {
        pair: sum(
            np.mean(classes == c) * mutual_info_score(*codes[classes == c][:, pair].T)
            for c in range(3)
        )
        for pair in combinations(range(5), 2)
    }

    def is_tree(links):
        joined = np.zeros((5, 5))
        joined[tuple(np.transpose(links))] = 1
        return connected_components(joined, directed=False)[0] == 1

    most = max(sum(map(shared.get, links)) for links in combinations(shared, 4) if is_tree(links))
    arrows = chow_liu(codes, SIZES, classes)
    assert len({head for _, head in arrows}) == 4
    assert sum(shared[tuple(sorted(arrow))] for arrow in arrows) == pytest.approx(most)


def test_a_wide_table_gets_a_limited_tree_and_ids_stay_out_of_it():
    rng = np.random.default_rng(0)
    X = (
        pd.DataFrame(rng.random((100, 80)))
        .add_prefix("x")
        .assign(id=[f"row {n}" for n in range(100)])
    )
    arrows = TAN().fit(X, rng.integers(2, size=100)).arrows_
    assert len(arrows) == MOST_LINKED - 1
    assert 80 not in np.ravel(arrows)
