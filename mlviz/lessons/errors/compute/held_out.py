"""A learner's scores, or its classes, for examples that it did not learn from."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

import numpy as np
from scipy.special import expit

from mlviz.caching import digest, kept, per_table
from mlviz.data.dataset import Dataset
from mlviz.data.plane import Plane
from mlviz.experiments.cross_validation import fold_count, fold_rows
from mlviz.experiments.pool import at_once, gather
from mlviz.experiments.tables import Coded, capped_sample
from mlviz.learners.columns import Bits, Matrix, Rows
from mlviz.learners.quick_fit import quick_fit
from mlviz.learners.registry import BOLDER_STEP, bare_learner, learner_for, ran_out_of_steps

Kind = Literal["probability", "squashed", "answer"]
QUICK = ("logistic", "naive-bayes", "tan", "tree", "perceptron", "majority")
# The plane is scored at these shares of its width and height.
ACROSS, UP = np.linspace(0, 1, 129), np.linspace(0, 1, 65)


@dataclass(frozen=True)
class Scored:
    scores: Matrix
    is_positive: Bits
    kind: Kind
    unsettled: bool
    # The scores all over the plane, if there is one.
    grid: Matrix | None = None


def kind_of(model: Any) -> Kind:
    if hasattr(model, "predict_proba"):
        return "probability"
    return "squashed" if hasattr(model, "decision_function") else "answer"


def scores_of(model: Any, X: Any) -> Matrix:
    """From 0 to 1, for class 1. They are rounded, so that three votes of five reach 0.6."""
    kind = kind_of(model)
    if kind == "probability":
        return model.predict_proba(X)[:, 1].clip(0, 1).round(12)
    return (
        expit(model.decision_function(X)).round(12)
        if kind == "squashed"
        else 1.0 * model.predict(X)
    )


def knobs_of(id: str) -> dict[str, float]:
    return BOLDER_STEP if id == "neural-net" else {}


@dataclass(frozen=True)
class OnPlane:
    """Equal ones give equal scores."""

    plane: Plane = field(compare=False, repr=False)
    digest: str

    @classmethod
    def of(cls, plane: Plane) -> Self:
        return cls(plane, plane.digest)


@kept(8)
def scored_plane(examples: OnPlane, positive: int, id: str) -> Scored:
    return (at_once if id in QUICK else gather)(_score_plane, [(examples.plane, positive, id)])[0]


def _score_plane(plane: Plane, positive: int, id: str) -> Scored:
    labels = (plane.classes == positive).astype(np.intp)
    model = quick_fit(bare_learner(id, **knobs_of(id)), plane.points, labels)
    spots = plane.box.from_unit(np.stack(np.meshgrid(ACROSS, UP), axis=-1).reshape(-1, 2))
    scores, grid = np.split(
        scores_of(model, np.vstack([plane.test_points, spots])), [len(plane.test_points)]
    )
    is_positive, unsettled = plane.test_classes == positive, bool(ran_out_of_steps(model))
    return Scored(scores, is_positive, kind_of(model), unsettled, grid.reshape(len(UP), -1))


@dataclass(frozen=True)
class OnTable:
    """A table as `your-data` samples and folds it. Equal ones give equal scores."""

    coded: Coded = field(compare=False, repr=False)
    names: tuple[str, ...] = field(compare=False, repr=False)
    notes: tuple[str, ...] = field(compare=False, repr=False)
    folds: int
    seed: int
    digest: str


@per_table
def class_counts(data: Dataset) -> dict[str, int]:
    """In order of name."""
    return dict(sorted(data.y.astype(str).value_counts().to_dict().items()))


@per_table
def on_table(whole_table: Dataset, seed: int) -> OnTable:
    data = capped_sample(whole_table, seed)
    coded, names = Coded.of(data), tuple(sorted(set(data.y.astype(str))))
    types = np.array(repr((getattr(coded.X, "columns", ()), coded.hierarchies)))
    content = digest(getattr(coded.X, "matrix", coded.X), coded.y, types)
    return OnTable(coded, names, (*data.notes, data.credit), fold_count(data), seed, content)


@kept(8)
def scored_table(table: OnTable, positive: int, id: str) -> Scored:
    is_positive = table.coded.y == positive
    rows = [fold_rows(table.coded.y, table.seed, 0, fold) for fold in range(table.folds)]
    folds = gather(_score_fold, [(table.coded, is_positive, id, *each) for each in rows])
    scores = np.empty(len(is_positive))
    for (_, test), fold in zip(rows, folds, strict=True):
        scores[test] = fold.scores
    kinds = {fold.kind for fold in folds}
    kind = next(each for each in ("probability", "squashed", "answer") if each in kinds)
    return Scored(scores, is_positive, kind, any(fold.unsettled for fold in folds))


def _score_fold(data: Coded, is_positive: Bits, id: str, train: Rows, test: Rows) -> Scored:
    labels = is_positive[train].astype(np.intp)
    if (labels == labels[0]).all():
        return Scored(np.full(len(test), float(labels[0])), is_positive[test], "answer", False)
    model = learner_for(data, id).fit(data.X.take(train, axis=0), labels)
    scores = scores_of(model, data.X.take(test, axis=0))
    return Scored(scores, is_positive[test], kind_of(model), bool(ran_out_of_steps(model)))
