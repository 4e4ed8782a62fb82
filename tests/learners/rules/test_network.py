from itertools import product

import numpy as np
import pandas as pd
import pytest

from mlviz.errors import InputError
from mlviz.learners import C45Rules
from mlviz.learners.c45.rules import Rule
from mlviz.learners.c45.table import Condition
from mlviz.learners.rules.network import RuleNetwork


def rule(label, *conditions):
    return Rule(tuple(Condition(j, f"x{j}", how, v, v) for j, how, v in conditions), label)


def first_met(rules, default, row):
    holds = {"=": lambda a, b: a == b, "≤": lambda a, b: a <= b, ">": lambda a, b: a > b}
    for each in rules:
        if all(holds[c.relation](row[c.feature], c.code) for c in each.conditions):
            return each.label
    return default


@pytest.mark.parametrize("seed", range(25))
def test_the_network_agrees_with_any_list_of_rules_on_every_input(seed):
    """Four Boolean features, a nominal one, and a number on and between all its thresholds."""
    rng = np.random.default_rng(seed)
    values = [[0, 1]] * 4 + [[0, 1, 2], np.arange(-1.5, 2, 0.5)]
    conditions = [(j, "=", value) for j in range(5) for value in values[j]]
    conditions += [(5, how, threshold) for how in "≤>" for threshold in (-1, 0, 1)]
    # Rules may overlap, repeat a condition or contradict themselves, and classes come in any order.
    rules = [
        rule(rng.choice(list("abc")), *(conditions[i] for i in rng.integers(17, size=length)))
        for length in rng.integers(1, 5, size=seed)
    ]
    cuts = [np.array(own) for own in [[0.5]] * 4 + [[0.5, 1.5], [-1, 0, 1]]]
    rows = list(product(*values))
    answers = RuleNetwork(rules, "b", list("abc"), cuts).predict(rows)
    assert answers.tolist() == [first_met(rules, "b", row) for row in rows]


def test_the_network_agrees_with_learned_rules_on_all_1024_inputs():
    every = np.array(list(product([0, 1], repeat=10)))
    X = pd.DataFrame(every[np.random.default_rng(0).choice(1024, 300)])
    rules = C45Rules().fit(X, X[0] & X[1] | X[2] & (1 - X[3]) | X[4] & X[5] & X[6])
    network = RuleNetwork(rules.rules_, rules.default_, [0, 1], rules.cuts_)
    assert len(rules.rules_) >= 3
    assert (network.predict(every) == rules.predict(pd.DataFrame(every))).all()


@pytest.mark.parametrize("threshold", [0.0, 0.1, -1e300, 1e-300])
def test_a_threshold_is_kept_to_the_last_bit(threshold):
    network = RuleNetwork([rule(1, (0, ">", threshold))], 0, [0, 1], [np.array([threshold])])
    near = [np.nextafter(threshold, -np.inf), threshold, np.nextafter(threshold, np.inf)]
    assert network.predict(np.c_[near]).tolist() == [0, 0, 1]


def test_rules_whose_weights_would_not_be_exact_are_refused():
    rules = [rule(i % 2, (0, "≤", i)) for i in range(80)]
    cuts = [np.arange(80)]
    network = RuleNetwork(rules[:70], 0, [0, 1], cuts)
    assert network.predict(np.c_[:70]).tolist() == [0, 1] * 35
    with pytest.raises(InputError, match="Use fewer rules"):
        RuleNetwork(rules, 0, [0, 1], cuts)
