import numpy as np
import pytest

from mlviz.data.plane import Plane, generated_plane
from mlviz.learners.rules.network import RuleNetwork
from mlviz.lessons.more_data.compute.rules_to_network import RulesAndNetwork, spots_to_check


@pytest.mark.parametrize(("pattern", "classes"), [("moons", 2), ("checkerboard", 5)])
def test_agreement_on_the_checked_spots_is_agreement_anywhere(pattern, classes):
    made = RulesAndNetwork.of(generated_plane(pattern, 200, classes, 0.15, 0))
    anywhere = np.random.default_rng(0).standard_cauchy((5000, 2))
    assert made.spots_agreed == made.spots_checked > 9
    assert (made.network.predict(anywhere) == made.rules.predict(anywhere)).all()


def test_the_checked_spots_catch_a_network_that_lacks_a_rule():
    rules = RulesAndNetwork.of(generated_plane("checkerboard", 200, 2, 0.15, 0)).rules
    broken = RuleNetwork(rules.rules_[1:], rules.default_, [0, 1], rules.cuts_)
    spots = spots_to_check(rules.cuts_, broken.cuts_)
    assert (broken.predict(spots) != rules.predict(spots)).any()


def test_the_checked_spots_lie_below_on_and_above_each_cut():
    spots = spots_to_check([np.array([1.0]), np.array([])], [np.array([2.0]), np.array([])])
    sides = {tuple(np.sign(x - np.array([1, 2]))) for x in spots[:, 0]}
    assert sides == {(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1)}


def test_the_first_rule_met_gives_the_answer_even_on_a_boolean_feature():
    rng = np.random.default_rng(0)
    points = np.c_[rng.integers(2, size=80), rng.random(80)]
    classes = (points[:, 0] * points[:, 1] > 0.4).astype(int)
    made = RulesAndNetwork.of(Plane(points, classes, points, classes, ("A", "B"), (0, 0, 1, 1)))
    rules = made.rules.rules_
    assert any(c.relation == "=" for rule in rules for c in rule.conditions)
    for spot in rng.random((40, 2)):
        labels = [rule.label for rule, met in zip(rules, made.rules_met(spot), strict=True) if met]
        assert [*labels, made.rules.default_][0] == made.network.predict([spot])[0]
