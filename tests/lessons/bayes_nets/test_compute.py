from itertools import permutations, product

import numpy as np
import pytest

from mlviz.lessons.bayes_nets.compute.judging import has_cycle, toggled
from mlviz.lessons.bayes_nets.compute.networks import CLINIC, TWO_CAUSES


def worlds(network):
    for values in product((0, 1), repeat=len(network.nodes)):
        world, chance = dict(zip(network.nodes, values, strict=True)), 1
        for id, node in network.nodes.items():
            yes = np.asarray(node.chances)[tuple(world[parent] for parent in node.parents)]
            chance *= yes if world[id] else 1 - yes
        yield world, chance


def test_every_belief_under_every_observation_is_what_enumeration_gives():
    every = list(worlds(TWO_CAUSES))
    for values in product((None, False, True), repeat=5):
        seen = {id: v for id, v in zip(TWO_CAUSES.nodes, values, strict=True) if v is not None}
        fitting = [(w, p) for w, p in every if all(w[id] == value for id, value in seen.items())]
        for id in TWO_CAUSES.nodes:
            expected = sum(p for w, p in fitting if w[id]) / sum(p for _, p in fitting)
            assert TWO_CAUSES.belief(id, seen) == pytest.approx(expected)


def test_the_clinics_patients_follow_its_network():
    drawn = CLINIC.sample(200_000, np.random.default_rng(0))
    for world, chance in worlds(CLINIC):
        share = np.all([drawn[id] == value for id, value in world.items()], axis=0).mean()
        assert share == pytest.approx(chance, abs=0.004)


def test_no_clicks_can_make_a_loop():
    rng, pairs, arrows = np.random.default_rng(0), list(permutations(range(5), 2)), []
    for pick in rng.integers(len(pairs), size=300):
        before, arrows = arrows, toggled(arrows, *pairs[pick])
        assert abs(len(arrows) - len(before)) == 1
        assert any(all(o.index(a) < o.index(b) for a, b in arrows) for o in permutations(range(5)))
    assert has_cycle([(0, 1), (1, 2), (2, 0)])
