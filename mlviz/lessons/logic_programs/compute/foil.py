"""Quinlan's FOIL, for a relation between two people.

A clause's bindings are an array of bits with an axis for each variable: whether those people,
put in for the variables, make its body true.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from math import log2
from typing import NamedTuple

import numpy as np

from mlviz.learners.columns import Bits

VARIABLES = "XYZW"
X, Y = 0, 1
MOST_LITERALS = 4
Facts = Mapping[str, Bits]


class Literal(NamedTuple):
    relation: str
    first: int
    second: int

    def __str__(self) -> str:
        return f"{self.relation}({VARIABLES[self.first]}, {VARIABLES[self.second]})"


# Its body. The head is always the target, of X and Y.
Clause = tuple[Literal, ...]


@dataclass(frozen=True)
class Choice:
    """One round: every candidate's gain from the best down, and the program with the best added."""

    gains: list[tuple[Literal, float]]
    program: tuple[Clause, ...]
    # Literals that the finished clause turned out not to need.
    dropped: Clause = ()


def bindings(clause: Clause, facts: Facts) -> Bits:
    people = len(facts["parent"])
    count = 1 + max([Y, *(variable for literal in clause for variable in literal[1:])])
    who = np.indices((people,) * count, sparse=True)
    holds = np.ones((people,) * count, dtype=bool)
    for relation, first, second in clause:
        holds &= facts[relation][who[first], who[second]]
    return holds


def per_pair(holds: Bits) -> np.ndarray:
    """How many bindings there are for each X and Y."""
    return holds.reshape(*holds.shape[:2], -1).sum(axis=2)


def gain(clause: Clause, literal: Literal, facts: Facts, positive: Bits, negative: Bits) -> float:
    """The bits saved in naming a positive binding, times the positive bindings that are kept."""
    before, after = bindings(clause, facts), bindings((*clause, literal), facts)
    kept = after.reshape(*before.shape, -1).sum(axis=-1) > 0
    (p0, n0), (p1, n1) = ((each[positive].sum(), each[negative].sum()) for each in (before, after))
    return (
        float(kept[positive].sum() * (log2(p1 / (p1 + n1)) - log2(p0 / (p0 + n0)))) if p1 else 0.0
    )


def candidates(clause: Clause, relations: Sequence[str], target: str) -> Iterator[Literal]:
    """Each has at most one new variable."""
    known = 1 + max([Y, *(variable for literal in clause for variable in literal[1:])])
    for first, second in permutations(range(min(known + 1, len(VARIABLES))), 2):
        # Marriage goes both ways, so one order will do.
        for literal in (Literal(name, first, second) for name in relations):
            if literal not in clause and not (literal.relation == "married" and first > second):
                yield literal
    # The target may call itself only on a pair that is one parent link closer, so that it ends.
    for relation, above, below in clause:
        if relation == "parent" and above == X and below != Y:
            yield Literal(target, below, Y)
        if relation == "parent" and below == Y and above != X:
            yield Literal(target, X, above)


def learn(facts: Facts, target: str, truth: Bits) -> list[Choice]:
    """Adds clauses until every true pair is covered, each growing until it covers no false pair."""
    known, choices, program = {**facts, target: truth}, list[Choice](), list[Clause]()
    uncovered, clause = truth, Clause()
    while uncovered.any() and len(clause) < MOST_LITERALS:
        tried = (each for each in candidates(clause, list(facts), target) if each not in clause)
        gains = [(each, gain(clause, each, known, uncovered, ~truth)) for each in tried]
        gains.sort(key=lambda pair: -round(pair[1], 9))
        if gains[0][1] <= 0:
            break
        clause = (*clause, gains[0][0])
        if bindings(clause, known)[~truth].any():
            choices.append(Choice(gains, (*program, clause)))
            continue
        short = _pruned(clause, known, truth)
        program.append(short)
        choices.append(Choice(gains, tuple(program), tuple(x for x in clause if x not in short)))
        uncovered, clause = uncovered & (per_pair(bindings(short, known)) == 0), Clause()
    return choices


def _pruned(clause: Clause, facts: Facts, truth: Bits) -> Clause:
    """Without the literals that keep out no false pair."""
    for literal in clause:
        rest = tuple(each for each in clause if each != literal)
        if not bindings(rest, facts)[~truth].any():
            clause = rest
    return clause


def derived(program: Sequence[Clause], facts: Facts, target: str) -> Bits:
    """All that the program proves from the facts alone: it is applied until nothing is new."""
    proved = np.zeros_like(facts["parent"])
    while True:
        more = proved.copy()
        for clause in program:
            more |= per_pair(bindings(clause, {**facts, target: proved})) > 0
        if (more == proved).all():
            return proved
        proved = more
