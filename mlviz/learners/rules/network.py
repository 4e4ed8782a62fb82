"""An ordered list of rules, rewritten as a neural network that makes the same predictions.

Nothing is trained. Every weight is read off the rules, in three layers:
a unit for each question, a unit for each rule, and a unit for each class.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlviz.errors import InputError
from mlviz.learners.c45.rules import Rule
from mlviz.learners.c45.table import Condition
from mlviz.learners.columns import Matrix

# (feature, threshold): is the feature above the threshold?
Question = tuple[int, float]
# Below this, floating-point sums of whole numbers and a half are exact.
LARGEST_SUM = 2.0**52


class RuleNetwork:
    """Layer k sums `inputs @ weights_[k] + constants_[k]`. The class with the largest sum wins.

    Inputs are finite numbers, with a discrete feature given as its code. `cuts` are the rule
    set's `cuts_`, which for a nominal feature lie halfway between its codes.
    """

    def __init__(
        self, rules: Sequence[Rule], default: Any, classes: Sequence[Any], cuts: Sequence[Matrix]
    ) -> None:
        self.classes_ = np.asarray(classes)
        wanted = [[pair for c in rule.conditions for pair in _questions(c, cuts)] for rule in rules]
        self.questions_ = sorted({question for pairs in wanted for question, _ in pairs})
        labels = [list(classes).index(rule.label) for rule in rules]
        self.weights_, self.constants_ = zip(
            _question_layer(self.questions_, len(cuts)),
            _rule_layer(wanted, self.questions_),
            _class_layer(labels, list(classes).index(default), len(classes)),
            strict=True,
        )
        self.cuts_ = [np.array([t for f, t in self.questions_ if f == j]) for j in range(len(cuts))]

    def sums(self, X: Any) -> list[Matrix]:
        """What reaches each unit of each layer. A unit sends on 1 if that is above 0, or else 0."""
        signal, sums = np.asarray(X, dtype=float), []
        for weights, constants in zip(self.weights_, self.constants_, strict=True):
            sums.append(signal @ weights + constants)
            signal = (sums[-1] > 0).astype(float)
        return sums

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes_[self.sums(X)[-1].argmax(axis=1)]


def _questions(condition: Condition, cuts: Sequence[Matrix]) -> list[tuple[Question, bool]]:
    """The questions that settle a condition, each with the answer that it needs."""
    feature, code = condition.feature, condition.code
    if condition.relation != "=":
        return [((feature, code), condition.relation == ">")]
    sides = (code - 0.5, True), (code + 0.5, False)
    return [((feature, cut), above) for cut, above in sides if cut in cuts[feature]]


def _question_layer(questions: Sequence[Question], features: int) -> tuple[Matrix, Matrix]:
    """x - threshold is above 0 just when x is above the threshold."""
    weights, constants = np.zeros((features, len(questions))), np.zeros(len(questions))
    for unit, (feature, threshold) in enumerate(questions):
        weights[feature, unit], constants[unit] = 1, -threshold
    return weights, constants


def _rule_layer(
    wanted: Sequence[Sequence[tuple[Question, bool]]], questions: Sequence[Question]
) -> tuple[Matrix, Matrix]:
    """AND: the sum is 0.5 if every answer is the one that the rule needs, or else -0.5 or less."""
    weights, constants = np.zeros((len(questions), len(wanted))), np.full(len(wanted), 0.5)
    for unit, pairs in enumerate(wanted):
        for question, above in pairs:
            weights[questions.index(question), unit] += 1 if above else -1
            constants[unit] -= above
    return weights, constants


def _class_layer(labels: Sequence[int], default: int, classes: int) -> tuple[Matrix, Matrix]:
    """Order: a rule outweighs all that later rules, and the default, can give any other class."""
    weights, constants = np.zeros((len(labels), classes)), np.zeros(classes)
    constants[default] = 0.5
    for unit, label in reversed(list(enumerate(labels))):
        rivals = np.delete(weights.sum(axis=0), label)
        weights[unit, label] = 1 + rivals.max(initial=0)
        if weights[:, label].sum() >= LARGEST_SUM:
            raise InputError(
                "These rules change class too often for exact weights. Use fewer rules, "
                "or put those of one class together."
            )
    return weights, constants
