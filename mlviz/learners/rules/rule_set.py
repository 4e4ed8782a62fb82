"""Sequential covering: search for a rule, set aside what it covers, and search again."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin

from mlviz.errors import InputError
from mlviz.learners.c45.rowsets import count, pack
from mlviz.learners.columns import Bits, Matrix
from mlviz.learners.rules.scores import RULE_SCORES
from mlviz.learners.rules.search import Problem, Round, beam_search, branch_and_bound, greedy_search


class Condition(NamedTuple):
    """A feature is above a threshold, or it is not. A Boolean feature's threshold is 0.5."""

    feature: int
    threshold: float
    above: bool


def conditions_on(X: Matrix, thresholds: int) -> list[Condition]:
    """Both sides of up to `thresholds` cuts a feature, spread evenly over its distinct values."""
    found = []
    for feature, column in enumerate(X.T):
        values = np.unique(column)
        cuts = (values[:-1] + values[1:]) / 2
        if len(cuts) > thresholds:
            cuts = cuts[np.arange(1, thresholds + 1) * len(cuts) // (thresholds + 1)]
        found += [Condition(feature, cut, side) for cut in cuts.tolist() for side in (True, False)]
    return found


def meeting(X: Matrix, conditions: Sequence[Condition]) -> Bits:
    """For each condition, which examples meet it."""
    features, cuts, above = np.array(conditions).reshape(-1, 3).T
    return (X.T[features.astype(int)] > cuts[:, None]) == above[:, None]


def covers(X: Matrix, rules: Sequence[Sequence[Condition]]) -> Bits:
    """Which examples meet every condition of some rule."""
    covered = np.zeros(len(X), dtype=bool)
    for rule in rules:
        covered |= meeting(X, rule).all(axis=0)
    return covered


@dataclass(eq=False, repr=False)
class RuleSet(ClassifierMixin, BaseEstimator):
    """Of two classes, an example is of the second if it meets every condition of some rule.

    `search` is "greedy", "beam" (of `width`) or "branch-and-bound"; `evaluation` is a key of
    RULE_SCORES. Features are numbers, or Booleans. `traces_` has one trace for each of `rules_`,
    and one more if a last search found no rule worth adding; `tried_` counts the rules scored.
    """

    search: str = "greedy"
    width: int = 5
    evaluation: str = "information-gain"
    max_length: int = 4
    max_rules: int = 20
    thresholds: int = 12

    def fit(self, X: Any, y: Any) -> Self:
        X = np.asarray(X, dtype=float)
        self.classes_, codes = np.unique(y, return_inverse=True)
        if len(self.classes_) > 2:
            raise InputError("A rule set tells two classes apart. Merge or drop the others.")
        searches: dict[str, Callable[[Problem], list[Round]]] = {
            "greedy": greedy_search,
            "beam": partial(beam_search, width=self.width),
            "branch-and-bound": branch_and_bound,
        }
        search, evaluate = searches[self.search], RULE_SCORES[self.evaluation]
        self.conditions_ = conditions_on(X, self.thresholds)
        meets = pack(meeting(X, self.conditions_))
        positives, negatives = pack(codes == 1), pack(codes == 0)

        self.rules_: list[tuple[Condition, ...]] = []
        self.traces_: list[list[Round]] = []
        while positives.any() and len(self.rules_) < self.max_rules:
            trace = search(Problem(meets, positives, negatives, evaluate, self.max_length))
            self.traces_.append(trace)
            covered = np.bitwise_and.reduce(meets[list(trace[-1].best)])
            # A rule is worth adding only if it puts more examples right than wrong.
            if count(covered & positives) <= count(covered & negatives):
                break
            self.rules_.append(tuple(self.conditions_[i] for i in trace[-1].best))
            positives, negatives = positives & ~covered, negatives & ~covered
        self.tried_ = sum(trace[-1].tried for trace in self.traces_)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        return self.classes_[covers(np.asarray(X, dtype=float), self.rules_).astype(int)]
