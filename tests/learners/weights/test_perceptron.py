from itertools import product

import numpy as np

from mlviz.learners.weights.perceptron import PocketPerceptron


def test_it_learns_the_104_threshold_functions_of_three_inputs():
    # OEIS A000609.
    X = np.array(list(product((0, 1), repeat=3)))
    functions = product((False, True), repeat=8)
    assert sum(tuple(PocketPerceptron(80).fit(X, y).predict(X)) == y for y in functions) == 104


def test_the_pocket_keeps_three_of_the_four_cases_of_xor():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [False, True, True, False]
    for seed in range(5):
        assert PocketPerceptron(100, seed).fit(X, y).score(X, y) == 0.75
