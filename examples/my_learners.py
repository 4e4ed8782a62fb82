"""Your own learners, beside the textbook's. Start with

    mlviz serve --learners examples/my_learners.py

and pick one in any panel. Then change this file and save it: the open page follows.
"""

from collections import Counter

import numpy as np
from sklearn.ensemble import AdaBoostClassifier

import mlviz


class MyKNN:
    """Under "Does mine match?", compare it with k-NN at the same k."""

    def __init__(self, k=1):
        self.k = k

    def fit(self, X, y):
        """X has a row of numbers for each example, and y has each example's class."""
        self.X, self.y = X, y

    def predict(self, X):
        """Returns one class for each row of X."""
        return [self.vote(query) for query in X]

    def vote(self, query):
        distances = np.linalg.norm(self.X - query, axis=1)
        nearest = np.argsort(distances)[: self.k]
        return Counter(self.y[nearest]).most_common(1)[0][0]


mlviz.register_learner("my-knn", MyKNN, name="My k-NN")
mlviz.register_learner("adaboost", AdaBoostClassifier(n_estimators=30), name="AdaBoost")
