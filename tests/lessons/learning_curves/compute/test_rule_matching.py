from dataclasses import replace

from mlviz.lessons.learning_curves.compute.figure2 import as_rule
from mlviz.lessons.learning_curves.compute.rule_matching import matches


def test_a_rule_is_found_whatever_the_order_of_its_conditions():
    longer, reordered = as_rule({1: 0, 2: 1, 3: 1}), as_rule({2: 1, 1: 0})
    [match] = matches([as_rule({1: 0, 2: 1})], [longer, reordered])
    assert match.learned == reordered
    assert match.exact


def test_the_closest_rule_is_the_most_alike_and_not_the_one_that_shares_most():
    short, sprawling = as_rule({1: 1}), as_rule(dict.fromkeys(range(9), 1))
    [match] = matches([as_rule({1: 1, 2: 1})], [sprawling, short])
    assert match.learned == short
    assert not match.exact


def test_neither_the_other_class_nor_the_other_value_matches():
    true = as_rule({1: 1})
    assert matches([true], [replace(true, label=0), as_rule({1: 0})])[0].learned is None
