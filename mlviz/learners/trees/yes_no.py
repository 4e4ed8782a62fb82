"""Turns features of any type into yes-or-no questions, for a learner that knows only bits."""

from collections.abc import Sequence

import numpy as np

from mlviz.learners.c45.table import Condition, TrainingSet
from mlviz.learners.columns import Bits, Matrix

MOST_THRESHOLDS = 32


def yes_no_questions(data: TrainingSet) -> list[Condition]:
    """One for a two-valued feature, one for each nominal value, and thresholds for the rest."""
    questions = []
    for j, (column, values) in enumerate(zip(data.columns, data.matrix.T, strict=True)):
        if column.kind == "nominal":
            codes = [1] if len(column.values) == 2 else range(len(column.values))
            questions += [Condition.on(j, column, "=", code) for code in codes]
        else:
            questions += [Condition.on(j, column, ">", cut) for cut in _thresholds(values)]
    return questions


def _thresholds(values: Matrix) -> Matrix:
    """Every value but the largest or, if those are too many, an evenly spaced few of them."""
    cuts = np.unique(values)[:-1]
    places = np.linspace(0, len(cuts) - 1, min(len(cuts), MOST_THRESHOLDS))
    return cuts[places.round().astype(int)]


def answers(questions: Sequence[Condition], matrix: Matrix) -> Bits:
    """Examples by questions."""
    bits = np.empty((len(matrix), len(questions)), dtype=bool)
    for j, question in enumerate(questions):
        bits[:, j] = question.holds(matrix[:, question.feature])
    return bits
