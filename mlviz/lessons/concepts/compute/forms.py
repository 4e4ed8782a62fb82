"""One concept over the shapes, learned four ways from the same examples."""

import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog
from scipy.special import expit
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from mlviz.learners.rules.covering import CoveringRules
from mlviz.learners.weights.perceptron import PocketPerceptron
from mlviz.lessons.concepts.compute.shapes import BITS, SHAPES, Mask
from mlviz.lessons.concepts.compute.version_space import both_classes_first

HIDDEN_UNITS = 3
NETWORK_STARTS = 4
# The network says + when its last unit gives more than this.
FIRING = 0.5


@dataclass(frozen=True)
class Forms:
    labels: Mask
    # The shapes that the learners were given.
    seen: Mask
    tree: DecisionTreeClassifier
    rules: CoveringRules
    linear: PocketPerceptron
    network: MLPClassifier
    # What each of the four says of every shape.
    answers: dict[str, Mask]


def learn_forms(labels: Mask, n: int, seed: int) -> Forms:
    """`labels` must hold both classes, and so will the `n` examples."""
    order = both_classes_first(np.random.default_rng(seed).permutation(len(SHAPES)), labels)
    seen = np.isin(np.arange(len(SHAPES)), order[:n])
    X, y = BITS[seen], labels[seen]
    models: dict[str, Any] = {
        "tree": DecisionTreeClassifier(criterion="entropy", random_state=seed).fit(X, y),
        "rules": CoveringRules().fit(X, y),
        "linear": PocketPerceptron(random_state=seed).fit(X, y),
        "network": _network(X, y, seed),
    }
    answers = {id: model.predict(BITS) for id, model in models.items()}
    return Forms(labels, seen, answers=answers, **models)


def _network(X: NDArray[Any], y: Mask, seed: int) -> MLPClassifier:
    """So small a network can get stuck, and then starts again from other random weights."""
    tried = []
    for start in range(NETWORK_STARTS):
        network = MLPClassifier(
            (HIDDEN_UNITS,),
            "logistic",
            solver="lbfgs",
            alpha=0.003,
            max_iter=150,
            random_state=seed * NETWORK_STARTS + start,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            tried.append((network.fit(X, y).score(X, y), network))
        if tried[-1][0] == 1:
            break
    return max(tried, key=lambda each: each[0])[1]


def activations(network: MLPClassifier, bits: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """What the hidden units and the output unit give, each from 0 to 1."""
    hidden = expit(bits @ network.coefs_[0] + network.intercepts_[0])
    return hidden, expit(hidden @ network.coefs_[1] + network.intercepts_[1])[..., 0]


def has_threshold(labels: Mask) -> bool:
    """Whether any weights at all label every shape rightly. A linear program decides it."""
    signed = np.where(labels, -1, 1)[:, None] * np.column_stack([BITS, np.ones(len(BITS))])
    program = linprog(np.zeros(signed.shape[1]), signed, -np.ones(len(BITS)), bounds=(None, None))
    return bool(program.success)
