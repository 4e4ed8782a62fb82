from itertools import product
from math import log2

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from mlviz.lessons.logic_programs.compute import flattening, foil
from mlviz.lessons.logic_programs.compute.families import family
from mlviz.lessons.logic_programs.compute.foil import Literal


def by_search(people, target):
    links = shortest_path(people.parent, unweighted=True)
    return links == 2 if target == "grandparent" else (links > 0) & np.isfinite(links)


@pytest.mark.parametrize("target", ["grandparent", "ancestor"])
def test_the_program_is_exact_on_larger_families_that_it_never_saw(target):
    for seed in range(40):
        known, other = family(4, seed, 0), family(7, seed, 1)
        program = foil.learn(known.facts, target, by_search(known, target))[-1].program
        assert [len(clause) for clause in program] == ([2] if target == "grandparent" else [1, 2])
        np.testing.assert_array_equal(
            foil.derived(program, other.facts, target), by_search(other, target)
        )
        np.testing.assert_array_equal(other.truth(target), by_search(other, target))


def test_each_gain_is_quinlans_from_a_list_of_bindings():
    people = family(4, 0, 0)
    truth, facts, clause = people.truth("grandparent"), people.facts, (Literal("parent", 0, 2),)
    before = [b for b in product(range(len(people)), repeat=3) if facts["parent"][b[0], b[2]]]

    def bits(bindings):
        return -log2(np.mean([truth[b[:2]] for b in bindings]))

    for literal in foil.candidates(clause, list(facts), "grandparent"):
        relation = {**facts, "grandparent": truth}[literal.relation]
        longer = (
            [(*b, w) for b in before for w in range(len(people))] if 3 in literal[1:] else before
        )
        after = [b for b in longer if relation[b[literal.first], b[literal.second]]]
        kept = len({b[:3] for b in after if truth[b[:2]]})
        expected = kept * (bits(before) - bits(after)) if kept else 0
        found = foil.gain(clause, literal, {**facts, "grandparent": truth}, truth, ~truth)
        assert found == pytest.approx(expected)


@pytest.mark.parametrize("generations", [3, 4, 7])
def test_a_child_has_two_married_parents_one_generation_up(generations):
    for seed in range(20):
        people = family(generations, seed, 1)
        assert people.generation.max() == generations - 1
        for child in np.flatnonzero(people.parent.any(axis=0)):
            mother, father = np.flatnonzero(people.parent[:, child])
            assert people.married[mother, father]
            assert people.generation[mother] == people.generation[child] - 1


def test_twins_have_one_row_and_two_answers():
    people = family(5, 0, 1)
    yes, no = flattening.twins(people, "ancestor", 2)
    assert (people.truth("ancestor")[yes], people.truth("ancestor")[no]) == (True, False)
    assert all(column[yes] == column[no] for column in flattening.columns(people, 2).values())
    assert flattening.twins(people, "ancestor", 4) is None
