"""The parts that prune one tree: by hand, by a penalty, by a test and by cross-validation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.figures.scene import Area, Key, Mark, Scene, Stepper
from mlviz.figures.theme import TUNING
from mlviz.frame.view import Numbers, View
from mlviz.learners.trees.pruning import Nodes
from mlviz.lessons.overfitting import words
from mlviz.lessons.overfitting.compute.tree_sizes import Study, smallest_within, study
from mlviz.lessons.overfitting.draw import pruned_trees as drawn
from mlviz.lessons.overfitting.draw.error_columns import Columns, columns_panel
from mlviz.lessons.overfitting.settings import LEVELS, PENALTIES, SLACKS, Settings

SIZE_AXIS = "Leaves in the tree"
SIZE_ENDS = ("simpler", "more complex")
REMEDY_ENDS = ("no remedy", "too much")


@dataclass(frozen=True)
class Result:
    study: Study
    leaves: Nodes
    # The place of that pruning among those tried.
    picked: int
    numbers: Numbers


def run(settings: Settings) -> Result:
    grown = study(settings.source)
    tree, numbers = grown.tree, {}
    tried: Sequence[float]
    # A link's value may lie between two stops, and then gets a column of its own.
    if settings.part == "penalty":
        value, tried = settings.penalty, sorted({*PENALTIES, settings.penalty})
        prunings = [tree.penalized(penalty) for penalty in tried]
    elif settings.part == "chi-square":
        value, tried = settings.level, sorted({*LEVELS, settings.level}, reverse=True)
        prunings = [tree.significant(level) for level in tried]
    else:
        size = min(settings.leaves, tree.size)
        if settings.part == "cross-validation":
            held_out = grown.held_out.mean(axis=1)
            size = smallest_within(grown.sizes, held_out, settings.slack)
            numbers = {"cross_validation_errors": held_out.tolist()}
        sizes = sorted({*grown.sizes, size})
        value, tried = size, sizes
        prunings = [tree.of_size(each) for each in sizes]
    values: list[float] = list(tried)
    return _judged(grown, prunings, values.index(value), {"tried": values, **numbers})


def _judged(grown: Study, prunings: Sequence[Nodes], picked: int, numbers: Numbers) -> Result:
    training = [grown.training.error(leaves) for leaves in prunings]
    test = [grown.test.error(leaves) for leaves in prunings]
    # The yardstick is the same in every part, so that a remedy cannot hide by failing throughout.
    rivals = [*prunings, *map(grown.tree.of_size, grown.sizes)]
    best_error, best_leaves = min((grown.test.error(leaves), len(leaves)) for leaves in rivals)
    numbers = numbers | {
        "train_errors": training,
        "test_errors": test,
        "leaves": len(prunings[picked]),
        "train_error": training[picked],
        "test_error": test[picked],
        "best_leaves": best_leaves,
        "best_test_error": best_error,
        "full_leaves": grown.tree.size,
        "full_test_error": grown.test.error(grown.tree.of_size(grown.tree.size)),
    }
    return Result(grown, prunings[picked], picked, numbers)


def show(settings: Settings, result: Result) -> View:
    grown, numbers = result.study, result.numbers
    columns, stepper = _columns(settings, result)
    under: list[Mark] = []
    legend = columns.legend
    if settings.part == "cross-validation" and settings.slack:
        lowest = min(numbers["cross_validation_errors"])
        band = shapely.box(-0.5, lowest, len(columns.names) - 0.5, lowest + settings.slack)
        under.append(Area(band, TUNING, 0.2))
        legend.append(Key("slack", TUNING, "area"))
    plane = drawn.tree_panel(
        grown,
        grown.regions(result.leaves),
        drawn.leaf_marks(grown, result.leaves),
        words.leaves(numbers["leaves"]),
        {"training": numbers["train_error"], "test": numbers["test_error"]},
    )
    scene = Scene(
        [columns_panel(columns, words.HEADINGS[settings.part], under), plane],
        f"{words.HEADINGS[settings.part]}, beside the frontier of the tree with {plane.title}.",
        [*legend, *drawn.CLASS_KEYS, drawn.REFUTED_KEY],
        stepper=stepper,
        columns=2,
    )
    notes = [f"{words.METHODS[settings.part]} {words.examples(settings)}"]
    return View(words.SETUPS[settings.part], scene, words.verdict(numbers), notes)


def _columns(settings: Settings, result: Result) -> tuple[Columns, Stepper]:
    numbers, tried = result.numbers, result.numbers["tried"]
    errors = {"training": numbers["train_errors"], "test": numbers["test_errors"]}
    title, names, ends, values = SIZE_AXIS, [str(size) for size in tried], SIZE_ENDS, tried
    if settings.part == "size":
        # The last column is the full tree, however large the next one grows.
        values = [*tried[:-1], Settings.leaves]
        stepper = Stepper("leaves", values, words.leaves(numbers["leaves"]))
    elif settings.part == "penalty":
        title, ends = "Penalty for each leaf, in points of error", REMEDY_ENDS
        names = [f"{100 * penalty:.3g}" for penalty in tried]
        stepper = Stepper("penalty", tried, f"penalty: {words.points(settings.penalty)} a leaf")
    elif settings.part == "chi-square":
        title, ends = "Significance level", REMEDY_ENDS
        names = [words.level(level) for level in tried]
        stepper = Stepper("level", tried, f"level: {words.level(settings.level)}")
    else:
        errors["cross-validation"] = numbers["cross_validation_errors"]
        values = _slacks_to_reach(errors["cross-validation"])
        stops = sorted({*SLACKS, settings.slack})
        stepper = Stepper("slack", stops, f"slack: {words.points(settings.slack)}")
    return Columns(title, names, errors, result.picked, stepper.setting, values, ends), stepper


def _slacks_to_reach(errors: Sequence[float]) -> list[float | None]:
    """For each size, the least slack that chooses it. None does if a smaller size is as good."""
    to_beat = np.minimum.accumulate([math.inf, *errors[:-1]])
    slacks = [math.ceil(1e4 * (error - min(errors)) - 1e-9) / 1e4 for error in errors]
    return [
        slack if error < best and slack <= SLACKS[-1] else None
        for slack, error, best in zip(slacks, errors, to_beat, strict=True)
    ]
