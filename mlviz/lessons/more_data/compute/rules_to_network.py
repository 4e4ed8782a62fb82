"""Rules learned on a plane, the network made from them, and a check of one against the other."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from mlviz.data.plane import Plane
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import regions
from mlviz.learners.c45.rules import C45Rules
from mlviz.learners.columns import Matrix
from mlviz.learners.rules.network import RuleNetwork


@dataclass(frozen=True, eq=False)
class RulesAndNetwork:
    rules: C45Rules
    network: RuleNetwork
    # Where the network gives each class.
    regions: Regions
    # Of `spots_to_check`.
    spots_agreed: int
    spots_checked: int

    @classmethod
    def of(cls, plane: Plane) -> Self:
        rules = C45Rules().fit(plane.points, plane.classes)
        network = RuleNetwork(rules.rules_, rules.default_, rules.classes_.tolist(), rules.cuts_)
        spots = spots_to_check(rules.cuts_, network.cuts_)
        agreed = int((rules.predict(spots) == network.predict(spots)).sum())
        return cls(rules, network, regions(network, plane.box), agreed, len(spots))

    def rules_met(self, spot: Matrix) -> list[bool]:
        """C4.5 takes a feature of only 0 and 1 to be Boolean, and rounds any other value of it."""
        rounded = (spot > 0.5).astype(float)
        return [
            all(c.holds((rounded if c.relation == "=" else spot)[c.feature]) for c in r.conditions)
            for r in self.rules.rules_
        ]


def spots_to_check(*all_cuts: list[Matrix]) -> Matrix:
    """A spot in every cell that the cuts make, and on every edge and corner between cells.

    Models that can change their answer only at these cuts, and agree here, agree everywhere.
    """
    ticks = []
    for own in zip(*all_cuts, strict=True):
        cuts = np.unique(np.concatenate(own))
        ticks.append(np.concatenate([cuts, np.nextafter(cuts, np.inf), [cuts.min(initial=0) - 1]]))
    return np.stack(np.meshgrid(*ticks), axis=-1).reshape(-1, len(ticks))
