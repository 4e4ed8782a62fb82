"""k-nearest neighbors: store every example, and let the closest ones vote.

lazy.py finds the neighbors, distance.py measures, kernels.py weighs and voting.py counts.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.columns import Bits, Ints, Matrix, Rows, TableClassifier
from mlviz.learners.neighbors.kernels import check_kernel, votes
from mlviz.learners.neighbors.lazy import LazyLearner
from mlviz.learners.neighbors.voting import DECIDERS, Tally, class_totals, most_voted


@dataclass(eq=False, repr=False)
class KNN(TableClassifier, LazyLearner):
    """The k nearest examples vote, with all that are tied at the k-th distance.

    A tied vote goes to the class with the nearest example, then to the commoner class, and only
    then by name, so the order of the rows never matters. `k` is limited to the rows there are.

    scale: maps each continuous feature's training range onto 0 to 1.
    metric: "euclidean", "manhattan" or "chebyshev".
    hierarchies: {column: {child: parent}}. Two values differ by the path between them over the
        tree's longest path.
    missing: "impute" the training median or mode, or take a gap to be the "farthest" it could be.
    feature_weights: one for each feature, or {column: weight} with 1 for the rest. Each multiplies
        its feature's difference, after scaling and before any squaring.
    kernel: a vote from distance d counts 1 ("uniform"), 1 / d ("inverse") or
        exp(-d² / 2 width²) ("gaussian").
    width: the Gaussian's standard deviation, in scaled and weighted distance.

    `X` is examples x features, as an array or a data frame, and `y` has each example's class.

    >>> KNN(k=3).fit([[0], [1], [2], [9]], ["a", "a", "b", "b"]).predict([[2]]).tolist()
    ['a']
    """

    _: KW_ONLY
    kernel: str = "uniform"
    width: float = 1.0

    def fit(self, X: Any, y: Any) -> Self:
        """To learn is only to remember."""
        check_kernel(self.kernel, self.width)
        examples, self.stored_classes_ = self._learn_table(X, y)
        self._store(examples)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Finds each query's k nearest examples, and answers with the class that they vote for."""
        winners = self.winners(self._place(X))
        return self.classes_[winners]

    def predict_proba(self, X: Any) -> Matrix:
        """Each class's share of the vote, as queries x classes.

        Where the vote is tied, the class that `predict` gives is ahead by a billionth.
        """
        queries = self._place(X)
        shares = np.empty((len(queries), len(self.classes_)))
        for batch, distances, rows in self._k_nearest(queries):
            winners, deciders, totals = self._vote(distances, rows)
            tied = np.flatnonzero(deciders)
            totals[tied, winners[tied]] = totals[tied].max(axis=1) * (1 + 1e-9)
            shares[batch] = totals / totals.sum(axis=1, keepdims=True)
        return shares

    def winners(self, queries: Matrix) -> Ints:
        """For queries that are already placed in `space_`, the answers' places in `classes_`."""
        winners = np.empty(len(queries), dtype=np.intp)
        for batch, distances, rows in self._k_nearest(queries):
            winners[batch], _, _ = self._vote(distances, rows)
        return winners

    def _vote(self, distances: Matrix, rows: Rows) -> tuple[Ints, Ints, Matrix]:
        """From queries x neighbors: each winner, which of DECIDERS chose it, and the totals."""
        classes = self.stored_classes_[rows]
        weights = votes(distances, self.kernel, self.width)
        totals = class_totals(weights, classes, len(self.classes_))
        winners, deciders = most_voted(totals, distances, classes, self.stored_classes_)
        return winners, deciders, totals

    def tied(self, X: Any) -> Bits:
        """For each query, whether the votes alone leave the answer open."""
        queries = self._place(X)
        deciders = np.empty(len(queries), dtype=np.intp)
        for batch, distances, rows in self._k_nearest(queries):
            _, deciders[batch], _ = self._vote(distances, rows)
        return deciders > 0

    def tallies(self, X: Any) -> list[Tally]:
        """The working behind `predict`, for each query."""
        found = []
        for rows, distances in self.neighbors(X):
            (winner,), (decider,), (totals,) = self._vote(distances[None], rows[None])
            (cast,) = votes(distances[None], self.kernel, self.width)
            classes, decided_by = self.stored_classes_[rows], DECIDERS[decider]
            found.append(Tally(rows, distances, classes, cast, totals, int(winner), decided_by))
        return found
