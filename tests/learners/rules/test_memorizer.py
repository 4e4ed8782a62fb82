from itertools import product

from mlviz.learners.rules.memorizer import Memorizer

INPUTS = list(product([0, 1], repeat=3))


def test_only_the_positive_training_examples_are_called_positive():
    model = Memorizer().fit([(0, 0, 1), (1, 1, 0), (1, 1, 1)], [1, 0, 1])
    assert [x for x in INPUTS if model.predict([x])[0]] == [(0, 0, 1), (1, 1, 1)]


def test_with_no_positive_example_nothing_is_positive():
    assert not Memorizer().fit(INPUTS[:2], [0, 0]).predict(INPUTS).any()
