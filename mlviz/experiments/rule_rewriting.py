"""Rules learned on a plane, the network made from them, and a check of one against the other."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from mlviz.data.plane import Plane
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.learners.c45_rules import C45Rules
from mlviz.learners.columns import Matrix
from mlviz.learners.rule_network import RuleNetwork


@dataclass(frozen=True, eq=False)
class Rewriting:
    plane: Plane
    rules: C45Rules
    network: RuleNetwork

    @classmethod
    def of(cls, plane: Plane) -> Self:
        rules = C45Rules().fit(plane.points, plane.classes)
        classes = rules.classes_.tolist()
        return cls(plane, rules, RuleNetwork(rules.rules_, rules.default_, classes, rules.cuts_))

    @cached_property
    def agreement(self) -> tuple[int, int]:
        """On how many of `telling_spots` the two agree, and how many there are."""
        spots = telling_spots(self.rules.cuts_, self.network.cuts_)
        return int((self.rules.predict(spots) == self.network.predict(spots)).sum()), len(spots)

    @cached_property
    def rule_regions(self) -> Regions:
        return regions(self.rules, Box(*self.plane.bounds))

    @cached_property
    def network_regions(self) -> Regions:
        return regions(self.network, Box(*self.plane.bounds))


def telling_spots(*all_cuts: list[Matrix]) -> Matrix:
    """A spot in every cell that the cuts make, and on every edge and corner between cells.

    Models that can change their answer only at these cuts, and agree here, agree everywhere.
    """
    ticks = []
    for own in zip(*all_cuts, strict=True):
        cuts = np.unique(np.concatenate(own))
        ticks.append(np.concatenate([cuts, np.nextafter(cuts, np.inf), [cuts.min(initial=0) - 1]]))
    return np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, len(ticks))
