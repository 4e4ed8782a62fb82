"""The one list of learners. An entry here is offered by every menu that lists them all."""

import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from sklearn.dummy import DummyClassifier
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.errors import InputError
from mlviz.learners.augmented_bayes import TAN
from mlviz.learners.c45.rules import C45Rules
from mlviz.learners.c45.tree import C45Tree
from mlviz.learners.ensembles.bagging import Bagging
from mlviz.learners.ensembles.boosting import AdaBoost
from mlviz.learners.ensembles.stacking import Stacking
from mlviz.learners.naive_bayes import NaiveBayes
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.own import roster
from mlviz.learners.own.guard import OwnLearner
from mlviz.learners.scaling import Prepare

# libsvm cannot be interrupted, so it gets a budget.
SVM_ITERATIONS = 200_000

TREE = {"criterion": "entropy", "random_state": 0}
STACKED = ("naive-bayes", "5-nn", "tree")

Build = Callable[..., Any]


@dataclass(frozen=True)
class Learner:
    name: str
    build: Build


def prepared(estimator: Build, **defaults: Any) -> Build:
    """A scikit-learn estimator behind the imputing, coding and scaling that it needs."""

    def build(scale: bool, **params: Any) -> Pipeline:
        return Pipeline([("prepare", Prepare(scale)), ("learn", estimator(**defaults | params))])

    return build


def with_trees(estimator: Build, **defaults: Any) -> Build:
    """Units mean nothing to a tree, but scikit-learn's round to 32 bits: always scale for them."""
    build = prepared(estimator, **defaults)
    return lambda scale, **params: build(True, **params)


def of_trees(ensemble: Build, usual_depth: int | None) -> Build:
    def build(max_depth: int | None = usual_depth, **params: Any) -> Any:
        return ensemble(DecisionTreeClassifier(max_depth=max_depth, **TREE), **params)

    return with_trees(build)


def stack(**params: Any) -> Stacking:
    return Stacking([(LEARNERS[id].name, bare_learner(id)) for id in STACKED], **params)


def unscaled(estimator: Build) -> Build:
    """One of our own, which reads raw features and is the same in any units."""
    return lambda scale, **params: estimator(**params)


LEARNERS = {
    "svm": Learner("SVM", prepared(SVC, kernel="rbf", max_iter=SVM_ITERATIONS)),
    "linear-svm": Learner("Linear SVM", prepared(SVC, kernel="linear", max_iter=SVM_ITERATIONS)),
    "naive-bayes": Learner("Naive Bayes", unscaled(NaiveBayes)),
    "tan": Learner("TAN", unscaled(TAN)),
    "knn": Learner("k-NN", KNN),
    "1-nn": Learner("1-NN", partial(KNN, 1)),
    "5-nn": Learner("5-NN", partial(KNN, 5)),
    "tree": Learner("Decision tree", with_trees(DecisionTreeClassifier, **TREE)),
    "forest": Learner("Random forest", with_trees(RandomForestClassifier, n_estimators=30, **TREE)),
    "bagging": Learner("Bagging", of_trees(Bagging, None)),
    "boosting": Learner("Boosting", of_trees(AdaBoost, 1)),
    "stacking": Learner("Stacking", with_trees(stack)),
    "c45-tree": Learner("C4.5 tree", unscaled(C45Tree)),
    "rules": Learner("C4.5 rules", unscaled(C45Rules)),
    "logistic": Learner("Logistic regression", prepared(LogisticRegression, max_iter=300)),
    "perceptron": Learner(
        "Perceptron", prepared(Perceptron, random_state=0, tol=None, max_iter=50)
    ),
    "neural-net": Learner("Neural net", prepared(MLPClassifier, random_state=0)),
    "majority": Learner("Majority class", prepared(DummyClassifier)),
}
# For a neural net on a plane: the stock step is too timid to bend a frontier in its 200 passes.
BOLDER_STEP = {"learning_rate_init": 0.03}
LEARNER_NAMES = roster.AndOwn({id: learner.name for id, learner in LEARNERS.items()})


def make_learner(id: str, *, scale: bool = True, **params: Any) -> Any:
    """The unfitted estimator that the pages use. It takes raw features.

    `params` go to the estimator's own constructor; `scale=False` leaves the units alone.
    It is fitted on `X`, examples x features, and `y`, each example's class.

    >>> make_learner("svm", C=10).fit([[0], [1], [8], [9]], list("aabb")).predict([[7]]).tolist()
    ['b']
    """
    if id not in LEARNERS and not roster.is_own(id):
        raise InputError(f"There is no learner {id!r}. Choose from: {', '.join(LEARNER_NAMES)}.")
    try:
        build = LEARNERS[id].build if id in LEARNERS else prepared(partial(_own, id))
        return build(scale=scale, **params)
    except (TypeError, ValueError) as error:
        raise InputError(f"The learner {id!r} cannot take those parameters: {error}.") from error


def _own(id: str, /, **params: Any) -> OwnLearner:
    learner = OwnLearner(roster.current().entries[id], params)
    if params:
        # As a built-in one does, it refuses them now.
        learner.fresh()
    return learner


def last_step(model: Any) -> Any:
    """The learner itself, without whatever prepares its input."""
    return model[-1] if isinstance(model, Pipeline) else model


def bare_learner(id: str, **params: Any) -> Any:
    """For numbers with no gaps, already in the space where distances are measured."""
    return last_step(make_learner(id, scale=False, **params))


def ran_out_of_steps(model: Any) -> bool:
    """Whether a fitted learner was stopped by its budget before it converged."""
    learner = last_step(model)
    if isinstance(learner, SVC):
        return bool(learner.fit_status_)
    if isinstance(learner, MLPClassifier):
        return bool(learner.n_iter_ >= learner.max_iter)
    return isinstance(learner, LogisticRegression) and learner.n_iter_.max() >= learner.max_iter


def silence_budget_warnings() -> None:
    """The pages report spent budgets themselves; the log need not fill with them."""
    warnings.filterwarnings("ignore", category=ConvergenceWarning)


class KnowsHierarchies(Protocol):
    @property
    def hierarchies(self) -> Mapping[str, Mapping[str, str]]: ...


def learner_for(data: KnowsHierarchies, id: str, **params: Any) -> Any:
    """`make_learner`, told what the data set knows beyond its dtypes."""
    model = make_learner(id, **params)
    if isinstance(model, KNN) and data.hierarchies:
        model.set_params(hierarchies=data.hierarchies)
    return model
