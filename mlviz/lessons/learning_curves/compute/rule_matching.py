"""How near the rules that a learner wrote come to the true ones."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlviz.learners.c45.rules import Rule


@dataclass(frozen=True)
class Match:
    """A true rule, and the learned rule most like it: None if none shares a condition with it."""

    true: Rule
    learned: Rule | None

    @property
    def exact(self) -> bool:
        return self.learned is not None and {*self.learned.conditions} == {*self.true.conditions}


def matches(true_rules: Sequence[Rule], learned_rules: Sequence[Rule]) -> list[Match]:
    """A match for each true rule, shortest first, among the learned rules for its class.

    Likeness is the share of two rules' conditions that both have.
    """
    learned = [(rule, {*rule.conditions}) for rule in learned_rules]
    found = []
    for true in sorted(true_rules, key=lambda rule: len(rule.conditions)):
        wanted = {*true.conditions}
        likeness = {
            rule: len(wanted & has) / len(wanted | has)
            for rule, has in learned
            if rule.label == true.label and wanted & has
        }
        found.append(Match(true, max(likeness, key=likeness.__getitem__, default=None)))
    return found
