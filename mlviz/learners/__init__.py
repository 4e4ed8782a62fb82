"""Our own learners, as scikit-learn estimators."""

from mlviz.learners.c45_rules import C45Rules
from mlviz.learners.c45_tree import C45Tree
from mlviz.learners.instance_based import IB1, IB2, IB3
from mlviz.learners.knn import KNN
from mlviz.learners.learn_dt import LearnDT
from mlviz.learners.naive_bayes import NaiveBayes

__all__ = [
    "IB1",
    "IB2",
    "IB3",
    "KNN",
    "C45Rules",
    "C45Tree",
    "LearnDT",
    "NaiveBayes",
]
