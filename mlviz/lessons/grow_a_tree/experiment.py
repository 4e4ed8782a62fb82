"""Grows the student's tree, and the one that LearnDT would grow alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from mlviz.data.label_noise import flip_labels
from mlviz.data.truth_tables import TRUTH_TABLES, Bits, TruthTable
from mlviz.frame.view import Numbers
from mlviz.learners.columns import Ints
from mlviz.learners.information import boolean_gains
from mlviz.learners.trees.learn_dt import LearnDT, Path, best_feature
from mlviz.lessons.grow_a_tree.settings import Settings, read_splits


@dataclass(frozen=True)
class Result:
    table: TruthTable
    X: Bits
    y: Ints
    model: LearnDT
    # The student's choices that changed what the algorithm did.
    overruled: dict[Path, int]
    numbers: Numbers


def own_choice(gains: Any) -> int | None:
    """The feature that the algorithm takes when left alone."""
    return best_feature(gains) if gains.any() else None


def run(settings: Settings) -> Result:
    table, rng = TRUTH_TABLES[settings.data], np.random.default_rng(settings.seed)
    size = len(table.X)
    rows = (
        rng.permutation(size) if settings.sample == "full" else rng.integers(size, size=settings.n)
    )
    X, y = table.X[rows], flip_labels(table.y[rows], settings.flipped, 2, rng)
    choices = read_splits(settings.splits)
    model = LearnDT(choices).fit(X.astype(float), y)
    overruled = {
        step.path: choices[step.path]
        for step in model.trace_
        if step.action == "choose"
        and step.path in choices
        and choices[step.path] != own_choice(step.gains)
        and np.unique(X[step.rows, choices[step.path]]).size == 2
    }
    alone = LearnDT().fit(X.astype(float), y) if overruled else model
    numbers = {
        "examples": len(y),
        "combinations": size,
        "flipped": int((y != table.y[rows]).sum()),
        "gains": dict(zip(table.features, boolean_gains(X, y).tolist(), strict=True)),
        **_measured(model, table),
        "train_accuracy": model.score(X.astype(float), y),
        "steps": len(model.trace_),
        "splits_chosen": len(overruled),
        "alone": _measured(alone, table),
    }
    return Result(table, X, y, model, overruled, numbers)


def _measured(model: LearnDT, table: TruthTable) -> Numbers:
    return {
        "root": table.features[model.tree_.feature] if model.tree_.children else None,
        "leaves": sum(step.action in ("pure", "stuck") for step in model.trace_),
        "combinations_right": int((model.predict(table.X.astype(float)) == table.y).sum()),
    }
