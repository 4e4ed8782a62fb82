"""Learners as students write them, right and wrong. A comment marks each line that is at fault."""

import heapq
import math
import sys
import time
from itertools import count
from pathlib import Path


class PlainKNN:
    def __init__(self, k=1):
        self.k = k

    def fit(self, X, y):
        self.points, self.labels = [tuple(map(float, row)) for row in X], list(y)

    def predict(self, X):
        answers = []
        for query in map(tuple, X.tolist()):
            distances = [math.dist(point, query) for point in self.points]
            nearest = heapq.nsmallest(self.k, range(len(distances)), key=distances.__getitem__)
            votes = [self.labels[row] for row in nearest]
            answers.append(max(votes, key=votes.count))
        return answers


class Left:
    """The first class on the left."""

    def fit(self, X, y):
        self.classes = sorted(set(y))

    def predict(self, X):
        return [self.classes[int(row[0] > 0)] for row in X]


class Slow(Left):
    def predict(self, X):
        until = time.thread_time() + len(X) * 3e-4
        while time.thread_time() < until:
            pass
        return super().predict(X)


class Raises(Left):
    def fit(self, X, y):
        self.mean = sum(y.tolist()) / 0  # Raises


class Exits(Left):
    def predict(self, X):
        sys.exit("<b>done</b>")  # Exits


class ReturnsNothing(Left):
    def predict(self, X):  # ReturnsNothing
        super().predict(X)


class Column(Left):
    def predict(self, X):  # Column
        return [[answer] for answer in super().predict(X)]


class Ragged(Left):
    def predict(self, X):  # Ragged
        return [[0] * place for place in range(len(X))]


class Signs(Left):
    def predict(self, X):  # Signs
        return [1 if row[0] > 0 else -1 for row in X]


class Words(Left):
    def predict(self, X):  # Words
        return ["A"] * len(X)


class Counts(Left):
    def predict_proba(self, X):  # Counts
        return [[2, 3]] * len(X)


class KeepsAGenerator(Left):
    def fit(self, X, y):  # KeepsAGenerator
        super().fit(X, y)
        self.rows = (row for row in X)


class Loops(Left):
    def fit(self, X, y):
        while True: pass  # Loops  # fmt: skip  # noqa: E701


class LoopsInC(Left):
    def fit(self, X, y):
        sum(count())


def line_of(learner):
    lines = Path(__file__).read_text().splitlines()
    (number,) = (
        n
        for n, line in enumerate(lines, 1)
        if f"{learner.__name__} " in f"{line.partition('  # ')[2]} "
    )
    return f"line {number} of students.py"
