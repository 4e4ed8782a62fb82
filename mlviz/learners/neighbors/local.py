"""Local learning: for each query, fit another learner on its neighbors alone."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import clone

from mlviz.learners.columns import Rows, TableClassifier
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.learners.neighbors.lazy import LazyLearner


@dataclass(eq=False, repr=False)
class LocalLearner(TableClassifier, LazyLearner):
    """Answers with `learner` (by default naive Bayes), fitted on the query's k nearest examples.

    The learner gets their raw features. KNN explains the other arguments, which pick the neighbors.
    """

    k: int = 15
    learner: Any = field(default=None, kw_only=True)

    def fit(self, X: Any, y: Any) -> Self:
        matrix, self.stored_classes_ = self._learn_table(X, y)
        self._store(matrix)
        self.examples_ = _take(X, np.arange(len(matrix)))
        # Some learners depend on the order of their examples, so it is fixed by their values.
        self.ranks_ = np.lexsort([self.stored_classes_, *matrix.T]).argsort()
        return self

    def fitted_on(self, rows: Rows) -> Any:
        """The learner, fitted on these training rows; None if they are all of one class."""
        rows = rows[self.ranks_[rows].argsort()]
        classes = self.stored_classes_[rows]
        if (classes == classes[0]).all():
            return None
        learner = NaiveBayes() if self.learner is None else clone(self.learner)
        return learner.fit(_take(self.examples_, rows), self.classes_[classes])

    def predict(self, X: Any) -> NDArray[Any]:
        # Queries that have the same neighbors share one fit.
        groups, found = defaultdict(list), self.neighbors(X)
        for query, (rows, _) in enumerate(found):
            groups[frozenset(rows.tolist())].append(query)
        answers = np.empty(len(found), dtype=self.classes_.dtype)
        for queries in groups.values():
            rows, _ = found[queries[0]]
            if (model := self.fitted_on(rows)) is None:
                answers[queries] = self.classes_[self.stored_classes_[rows[0]]]
            else:
                answers[queries] = model.predict(_take(X, queries))
        return answers


def _take(X: Any, rows: Any) -> Any:
    return X.iloc[rows] if isinstance(X, pd.DataFrame) else np.asarray(X)[rows]
