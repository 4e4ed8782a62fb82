"""Our own learners, as scikit-learn estimators, in a folder for each family.

Read naive_bayes.py first. registry.py lists what the pages offer, and columns.py reads tables.
An estimator with many arguments is a dataclass, which writes its `__init__`.
"""

from mlviz.learners.c45.rules import C45Rules
from mlviz.learners.c45.tree import C45Tree
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.learners.neighbors.instance_based import IB1, IB2, IB3
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.trees.learn_dt import LearnDT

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
