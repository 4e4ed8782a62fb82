"""Training against test accuracy, on the real labels and on shuffled ones."""

from dataclasses import replace

import numpy as np

from mlviz.data.box import Box
from mlviz.experiments.comparison import Fit
from mlviz.figures.planes import class_dots, examples, plane_panel, region_marks
from mlviz.figures.scene import Mark, Panel, Scene
from mlviz.figures.theme import TEST, TRAINING
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.generalization.compute.held_out import fit_each, shuffled_labels, unsettled_notes
from mlviz.lessons.generalization.draw.held_out import (
    MISTAKE_KEY,
    dot_size,
    emptiest_corner,
    mistake_marks,
    score_badge,
)
from mlviz.lessons.generalization.settings import Settings
from mlviz.wording import counted, percent

SETUP = (
    "One learner is trained twice: on real labels, and on labels shuffled at random. "
    "Click the first plot to add an example."
)
# As many as can be drawn, so that every example that counts is on the screen.
TEST_EXAMPLES = 300
CLEAR_GAP = 0.1


def run(settings: Settings) -> Result[dict[str, Fit]] | NothingToLearn:
    plane = settings.plane
    if settings.generated:
        points, classes = plane.test_points[:TEST_EXAMPLES], plane.test_classes[:TEST_EXAMPLES]
        plane = replace(plane, test_points=points, test_classes=classes)
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    if not plane.learnable:
        return NothingToLearn(plane, numbers)
    planes = [plane, shuffled_labels(plane, settings.seed)]
    real, random = fit_each(planes, settings.learner, settings.draft)
    fits = {"real": real, "random": random}
    commonest = plane.test_classes == np.bincount(plane.classes).argmax()
    numbers |= {
        "train_accuracy": {labels: fit.train_accuracy for labels, fit in fits.items()},
        "test_accuracy": {labels: fit.test_accuracy for labels, fit in fits.items()},
        "default_accuracy": float(commonest.mean()) if len(commonest) else None,
    }
    return Result(fits, numbers)


def show(settings: Settings, result: Result[dict[str, Fit]]) -> View:
    fits, finding = result.value, _finding(result.numbers)
    # Of the data before any drawing, so that the scores stay put under the hand.
    corner = emptiest_corner(settings.base_plane())
    scene = Scene(
        [p for labels, fit in fits.items() for p in _panels(labels, fit, corner)],
        f"A frontier learned from real labels and one from random labels. {finding}",
        [MISTAKE_KEY],
        # Square plots are largest in one row.
        columns=2 if settings.generated else None,
    )
    notes = unsettled_notes(fits.values())
    if (default := result.numbers["default_accuracy"]) is not None:
        notes.insert(
            0,
            "Shuffled labels leave nothing to learn. Always guessing the commonest class scores "
            f"{percent(default)} on the test set.",
        )
    return View(SETUP, scene, finding, notes)


def _panels(labels: str, fit: Fit, corner: Box) -> list[Panel]:
    plane, frontier = fit.plane, region_marks(fit.regions, 1.4)
    trained, tested, wrong = len(plane.points), len(plane.test_points), fit.test_wrong
    train = score_badge(corner, percent(fit.train_accuracy), TRAINING)
    if labels == "real":
        train.append(examples(plane))
    else:
        train += class_dots(plane.points, plane.classes, dot_size(trained))
    train.append(mistake_marks(plane.points[fit.train_wrong], trained))
    test = (
        [] if fit.test_accuracy is None else score_badge(corner, percent(fit.test_accuracy), TEST)
    )
    test += class_dots(plane.test_points[~wrong], plane.test_classes[~wrong], dot_size(tested))
    test.append(mistake_marks(plane.test_points[wrong], tested))

    def panel(id: str, name: str, marks: list[Mark], count: int, noun: str) -> Panel:
        title, note = (
            f"{labels.capitalize()} labels: {name}",
            "" if count else "No test examples are left.",
        )
        return plane_panel(
            f"{labels}-{id}",
            title,
            plane,
            [*frontier, *marks],
            caption=counted(count, noun),
            note=note,
        )

    return [
        panel("train", "training set", train, trained, "example"),
        panel("test", "test set", test, tested, "new example"),
    ]


def _finding(numbers: Numbers) -> str:
    train, test = numbers["train_accuracy"], numbers["test_accuracy"]
    real, random = percent(train["real"]), percent(train["random"])
    if test["real"] is None:
        return (
            f"Training accuracy is {real} on your labels and {random} on random ones. "
            "Nothing is left to test on."
        )
    real_test, random_test = percent(test["real"]), percent(test["random"])
    if real == random and test["real"] > test["random"] + CLEAR_GAP:
        return (
            f"Real and random labels both score {real} in training. "
            f"Only the test set tells them apart: {real_test} against {random_test}."
        )
    if all(abs(train[labels] - test[labels]) <= CLEAR_GAP for labels in train):
        return (
            f"Here training and test nearly agree: {real} and {real_test} on real labels, "
            f"{random} and {random_test} on random ones."
        )
    return (
        f"From training set to test set, real labels go from {real} to {real_test}, "
        f"and random ones from {random} to {random_test}."
    )
