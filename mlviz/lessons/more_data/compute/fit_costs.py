"""What a fitted model cost: the operations that its fit took, and the parameters that it keeps.

Both are read from the model itself, in whole numbers, and never from a clock.
`python -m benchmarks.fit_costs` sets the operations beside measured CPU time.
"""

from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.learners.neighbors.knn import KNN


def operations(learner: Any, n: int) -> int:
    """The work of a fit on `n` examples of continuous features and two classes.

    An operation is one number read, compared or updated in the learner's inner loop.
    """
    d = learner.n_features_in_
    match learner:
        case NaiveBayes():
            # Each value is read for a mean, and again for a spread.
            return 2 * n * d
        case DecisionTreeClassifier():
            # A node sorts its m examples on each feature, in m ⌈log2 m⌉, and scans them once.
            tree = learner.tree_
            sizes = tree.n_node_samples[tree.children_left >= 0].tolist()
            return d * sum(m * ((m - 1).bit_length() + 1) for m in sizes)
        case SVC():
            # An iteration scans all examples to pick a pair, and again to update them.
            # A support vector is measured against every example.
            return n * int(2 * learner.n_iter_.sum() + d * learner.n_support_.sum())
    raise TypeError(f"The work of a {type(learner).__name__} is not counted.")


def parameters(learner: Any) -> int:
    """How many numbers the fit chose, and predicting needs: continuous features, two classes."""
    match learner:
        case LogisticRegression():
            return learner.coef_.size + learner.intercept_.size
        case NaiveBayes():
            # The classes' shares add up to 1, so the last one comes free.
            gaussians: list[Any] = learner.factors_
            return sum(g.mean.size + g.variance.size for g in gaussians) + learner.prior_.size - 1
        case MLPClassifier():
            return sum(map(np.size, [*learner.coefs_, *learner.intercepts_]))
        case DecisionTreeClassifier():
            # A question is a feature and a threshold; a leaf is a class.
            leaves = int(learner.get_n_leaves())
            return 2 * (learner.tree_.node_count - leaves) + leaves
        case SVC():
            kept = learner.support_vectors_, learner.dual_coef_, learner.intercept_
            return sum(map(np.size, kept))
        case KNN():
            return learner.space_.examples.size + learner.stored_classes_.size
    raise TypeError(f"The parameters of a {type(learner).__name__} are not counted.")
