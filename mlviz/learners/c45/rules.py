"""C4.5rules (Quinlan, release 8): rewrite a decision tree as a short list of if-then rules."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.c45.generalizing import candidate_rules
from mlviz.learners.c45.ordering import drop_harmful, order
from mlviz.learners.c45.selection import condition_bits, select
from mlviz.learners.c45.table import C45Learner, Condition, cuts
from mlviz.learners.c45.tree import grow


@dataclass(frozen=True)
class Rule:
    """An example that meets every condition has this class. `str(rule)` says so in words."""

    conditions: tuple[Condition, ...]
    label: Any

    def __str__(self) -> str:
        return f"if {' and '.join(map(str, self.conditions))} then {self.label}"


class C45Rules(C45Learner):
    """An ordered list of rules, drawn from C4.5's unpruned tree.

    `X` is examples x features, as an array or a data frame, and `y` has each example's class.
    An example gets the class of the first of `rules_` that it meets, or else `default_`.
    `cuts_` holds, for each feature, the sorted values at which the prediction can change.

    >>> print(*C45Rules().fit([[1], [2], [3], [7], [8], [9]], list("aaabbb")).rules_, sep="; ")
    if x1 ≤ 3 then a; if x1 > 3 then b
    """

    def fit(self, X: Any, y: Any) -> Self:
        data = self._training_set(X, y)
        candidates = candidate_rules(grow(data), data)
        bits = condition_bits(data)
        by_class = [
            select([rule for rule in candidates if rule.label == c], data.classes == c, bits)
            for c in range(data.n_classes)
        ]
        rules, default = order(by_class, data)
        rules = drop_harmful(rules, default, data.classes)

        labels = self.classes_.tolist()
        self.rules_ = [Rule(rule.conditions, labels[rule.label]) for rule in rules]
        self.default_ = labels[default]
        self.cuts_ = cuts((c for rule in rules for c in rule.conditions), data.columns)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        matrix = self._queries(X)
        predictions = np.full(len(matrix), self.default_, dtype=self.classes_.dtype)
        # Going backward lets earlier rules overwrite later ones.
        for rule in reversed(self.rules_):
            meets = np.all([c.holds(matrix[:, c.feature]) for c in rule.conditions], axis=0)
            predictions[meets] = rule.label
        return predictions
