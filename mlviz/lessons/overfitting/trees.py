"""The parts that prune one tree: by hand, by a penalty, by a test and by cross-validation."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import numpy as np

from mlviz.experiments.cross_validation import FOLDS
from mlviz.figures.errors import error_caption, error_legend
from mlviz.figures.planes import held_out_legend
from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import TUNING
from mlviz.frame.view import Numbers, View
from mlviz.learners.trees.pruning import Nodes
from mlviz.lessons.overfitting import words
from mlviz.lessons.overfitting.compute.tree_sizes import GrownTree, smallest_within
from mlviz.lessons.overfitting.draw import pruned_trees as draw
from mlviz.lessons.overfitting.draw.pruned_trees import Columns
from mlviz.lessons.overfitting.examples import example_notes
from mlviz.lessons.overfitting.settings import FULL, LEVELS, PENALTIES, SLACKS, Settings
from mlviz.wording import percent, power_of_ten

Value = TypeVar("Value", bound=float)
SIZE_AXIS = "Error at each size", "Leaves in the tree", ("simpler", "more complex")
REMEDY_ENDS = ("no remedy", "stronger")


@dataclass(frozen=True)
class Result:
    grown: GrownTree
    leaves: Nodes
    # The place of that pruning among those tried.
    picked: int
    numbers: Numbers


def run_size(settings: Settings) -> Result:
    grown = GrownTree(settings.divided, settings.seed)
    size = grown.tree.size if settings.leaves == FULL else min(settings.leaves, grown.tree.size)
    return _pruned(grown, grown.tree.of_size, grown.sizes, size)


def show_size(settings: Settings, result: Result) -> View:
    sizes = result.numbers["tried"]
    # The last column is the full tree, however large the next one grows.
    stepper = Stepper("leaves", [*sizes[:-1], FULL], words.leaves(len(result.leaves)))
    setup = "A decision tree cuts the plane into boxes, its leaves. Click a size to see that tree."
    method = "Cuts come best first, scored by information gain times the examples in the box."
    return _view(settings, result, Columns(*SIZE_AXIS, sizes, stepper), setup, method, _with)


def run_penalty(settings: Settings) -> Result:
    grown = GrownTree(settings.divided, settings.seed)
    return _pruned(grown, grown.tree.penalized, PENALTIES, settings.penalty)


def show_penalty(settings: Settings, result: Result) -> View:
    tried = result.numbers["tried"]
    stepper = Stepper("penalty", tried, f"penalty: {_points(settings.penalty)} a leaf")
    title, names = "Penalty for each leaf, in points of error", [f"{100 * p:.3g}" for p in tried]
    columns = Columns("Error at each penalty", title, REMEDY_ENDS, names, stepper)
    setup = (
        "First remedy: keep a branch only if it saves more error than it costs. Click a penalty."
    )
    method = (
        "Of all the ways to prune the full tree, the one shown has the lowest sum of training "
        "error and penalties."
    )
    return _view(
        settings, result, columns, setup, method, lambda each: f"At a penalty of {_points(each)}"
    )


def run_chi_square(settings: Settings) -> Result:
    grown = GrownTree(settings.divided, settings.seed)
    return _pruned(grown, grown.tree.significant, LEVELS, settings.level)


def show_chi_square(settings: Settings, result: Result) -> View:
    tried = result.numbers["tried"]
    stepper = Stepper("level", tried, f"level: {_level(settings.level)}")
    names = [_level(level) for level in tried]
    columns = Columns("Error at each level", "Significance level", REMEDY_ENDS, names, stepper)
    setup = "Second remedy: make a cut only if it passes a chi-square test. Click a level."
    method = "A cut passes if so uneven a split arises by chance no more often than the level."
    return _view(
        settings, result, columns, setup, method, lambda each: f"At a level of {_level(each)}"
    )


def run_cross_validation(settings: Settings) -> Result:
    grown = GrownTree(settings.divided, settings.seed)
    errors = grown.fold_mistakes.mean(axis=1)
    size = smallest_within(grown.sizes, errors, settings.slack)
    result = _pruned(grown, grown.tree.of_size, grown.sizes, size)
    return replace(result, numbers=result.numbers | {"cross_validation_errors": errors.tolist()})


def show_cross_validation(settings: Settings, result: Result) -> View:
    slacks = _slacks_to_reach(result.numbers["cross_validation_errors"])
    stops = sorted({*SLACKS, settings.slack})
    stepper = Stepper("slack", stops, f"slack: {_points(settings.slack)}")
    columns = Columns(*SIZE_AXIS, result.numbers["tried"], stepper, slacks, settings.slack)
    setup = (
        "Third remedy: let cross-validation choose the size. Add slack, the extra error allowed, "
        "to favor small trees."
    )
    folds = min(FOLDS, len(settings.divided.points))
    method = f"The smallest tree within the slack of the best {folds}-fold error wins."
    return _view(settings, result, columns, setup, method, _with)


def _slacks_to_reach(errors: Sequence[float]) -> list[float | None]:
    """For each size, the least slack that chooses it. None does if a smaller size is as good."""
    to_beat = np.minimum.accumulate([math.inf, *errors[:-1]])
    slacks = [math.ceil(1e4 * (error - min(errors)) - 1e-9) / 1e4 for error in errors]
    return [
        slack if error < best and slack <= SLACKS[-1] else None
        for slack, error, best in zip(slacks, errors, to_beat, strict=True)
    ]


def _pruned(
    grown: GrownTree, prune: Callable[[Value], Nodes], stops: Sequence[Value], value: Value
) -> Result:
    # A link's value may lie between two stops, and then gets a column of its own.
    tried = sorted({*stops, value}, reverse=stops[0] > stops[-1])
    prunings, picked = [prune(each) for each in tried], tried.index(value)
    training = [grown.training.error(leaves) for leaves in prunings]
    test = [grown.test.error(leaves) for leaves in prunings]
    # The yardstick is the same in every part, so that a remedy cannot hide by failing throughout.
    by_size = [grown.tree.of_size(size) for size in grown.sizes]
    best = min(by_size, key=grown.test.error)
    numbers = {
        "tried": tried,
        "tried_leaves": [len(leaves) for leaves in prunings],
        "train_errors": training,
        "test_errors": test,
        "leaves": len(prunings[picked]),
        "train_error": training[picked],
        "test_error": test[picked],
        "best_leaves": len(best),
        "best_train_error": grown.training.error(best),
        "best_test_error": grown.test.error(best),
        "full_leaves": grown.tree.size,
        "full_test_error": grown.test.error(by_size[-1]),
        "test_examples": len(grown.plane.test_points),
    }
    return Result(grown, prunings[picked], picked, numbers)


def _view(
    settings: Settings,
    result: Result,
    columns: Columns,
    setup: str,
    method: str,
    place: Callable[[Any], str],
) -> View:
    """`place` names a value that was tried, at the start of a sentence."""
    grown, numbers, title = result.grown, result.numbers, words.leaves(len(result.leaves))
    errors = {"training": numbers["train_errors"], "test": numbers["test_errors"]}
    caption = error_caption(errors, result.picked)
    if "cross_validation_errors" in numbers:
        errors["cross-validation"] = numbers["cross_validation_errors"]
    regions, outlines = grown.regions(result.leaves), draw.leaf_marks(grown, result.leaves)
    slack = [Key("slack", TUNING, "area")] if columns.slack else []
    if not settings.pure_noise and words.falls_short(numbers):
        best = numbers["best_test_error"]
        columns = replace(columns, yardstick=(best, f"best size: {percent(best, 1)}"))
    scene = Scene(
        [
            draw.errors_panel(columns, errors, result.picked),
            draw.tree_panel(settings.plane, grown.plane, regions, outlines, title, caption),
        ],
        f"{columns.heading}, beside the frontier of the tree with {title}.",
        [*error_legend(errors), *slack, *held_out_legend(grown.plane), draw.REFUTED_KEY],
        stepper=columns.stepper,
    )
    finding = words.tree_verdict(numbers, [place(each) for each in numbers["tried"]])
    if settings.pure_noise:
        finding = words.noise_verdict(numbers)
    return View(setup, scene, finding, [method, *example_notes(settings)])


def _with(size: int) -> str:
    return f"With {words.leaves(size)}"


def _points(share: float) -> str:
    points = f"{100 * share:.3g}"
    return "1 point" if points == "1" else f"{points} points"


def _level(value: float) -> str:
    power = round(math.log10(value)) if value else 0
    is_tiny_power = power <= -3 and value == float(f"1e{power}")
    return power_of_ten(power) if is_tiny_power else f"{value:.3g}"
