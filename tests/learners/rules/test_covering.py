from itertools import product

import numpy as np

from mlviz.learners.rules.covering import CoveringRules

X = np.array(list(product((0, 1), repeat=3)))


def test_every_boolean_function_of_three_inputs_is_learned():
    for y in product((False, True), repeat=8):
        assert tuple(CoveringRules().fit(X, y).predict(X)) == y


def test_the_lectures_two_rules_are_recovered():
    rules = CoveringRules().fit(X, X[:, 0] & X[:, 1] | X[:, 2]).rules_
    assert sorted(rules, key=len) == [{2: 1}, {0: 1, 1: 1}]
