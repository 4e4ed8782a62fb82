from itertools import combinations, product

import numpy as np
import pytest
from sklearn.metrics import mutual_info_score

from mlviz.lessons.features.compute.feature_groups import boolean_examples, together


@pytest.mark.parametrize("k", [2, 3, 5])
def test_on_the_full_table_only_all_k_features_of_an_xor_tell_anything(k):
    X = np.array(list(product([0, 1], repeat=k)))
    y = np.bitwise_xor.reduce(X, axis=1)
    for members in combinations(range(k), k - 1):
        assert together(X, y, members).gain == pytest.approx(0)
    whole = together(X, y, range(k))
    assert whole.gain == pytest.approx(1)
    assert np.array_equal(whole.predict(X), y)


@pytest.mark.parametrize(("concept", "rule"), [("xor", np.bitwise_xor), ("and", np.bitwise_and)])
def test_a_groups_gain_is_scikit_learns_mutual_information(concept, rule):
    X, y = boolean_examples(concept, 3, 200, np.random.default_rng(0))
    assert np.array_equal(y, rule.reduce(X[:, :3], axis=1))
    patterns = [str(row) for row in X[:, [0, 2, 7]].tolist()]
    bits = mutual_info_score(patterns, y) / np.log(2)
    assert together(X, y, [0, 2, 7]).gain == pytest.approx(bits)
