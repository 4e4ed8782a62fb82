"""Training against test accuracy, on the real labels and on shuffled ones."""

import math
from dataclasses import replace

import numpy as np

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.figures.planes import class_dots, examples, plane_panel, region_marks
from mlviz.figures.scene import Mark, Panel, Scene
from mlviz.figures.theme import TEST, TRAINING
from mlviz.frame.learner_words import IN_A_SENTENCE, coarse_notes
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.generalization.compute.held_out import fit_each, shuffled_labels, unsettled
from mlviz.lessons.generalization.draw.held_out import (
    MISTAKE_KEY,
    dot_size,
    emptiest_corner,
    mistake_marks,
    score_badge,
)
from mlviz.lessons.generalization.settings import Settings
from mlviz.lessons.generalization.words import neighbor_notes, unsettled_notes
from mlviz.wording import as_shown, counted, percent, shortened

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
    plane, default = settings.plane, result.numbers["default_accuracy"]
    notes = [
        *([] if default is None else [_default_note(plane, default)]),
        *unsettled_notes(settings.learner, unsettled(fits.values()), len(fits)),
        *neighbor_notes(settings.learner, len(plane.points)),
        *coarse_notes(IN_A_SENTENCE[settings.learner], (fit.regions for fit in fits.values())),
    ]
    return View(SETUP, scene, finding, notes)


def _default_note(plane: Plane, accuracy: float) -> str:
    counts = np.bincount(plane.classes)
    name = shortened(plane.class_names[counts.argmax()])
    which = "tied for commonest" if (counts == counts.max()).sum() > 1 else "the commonest class"
    return (
        f"Shuffled labels leave nothing to learn. Always guessing “{name}”, {which} in training, "
        f"scores {percent(accuracy)} on the test set."
    )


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


def _gap(one: float, other: float) -> float:
    return round(as_shown(one) - as_shown(other), 6)


def _finding(numbers: Numbers) -> str:
    train, test = numbers["train_accuracy"], numbers["test_accuracy"]
    real, random = percent(train["real"]), percent(train["random"])
    if test["real"] is None:
        return (
            f"Training accuracy is {real} on your labels and {random} on random ones. "
            "Nothing is left to test on."
        )
    real_test, random_test = percent(test["real"]), percent(test["random"])
    # Twice the largest standard error of a gap, which in a small test set is wide.
    luck = math.sqrt(2 / numbers["test_examples"])
    if real == random and _gap(test["real"], test["random"]) > max(CLEAR_GAP, luck):
        return (
            f"Real and random labels both score {real} in training. "
            f"Only the test set tells them apart: {real_test} against {random_test}."
        )
    if all(abs(_gap(train[labels], test[labels])) <= CLEAR_GAP for labels in train):
        return (
            f"Here training and test agree to within {100 * CLEAR_GAP:.0f} points: "
            f"{real} and {real_test} on real labels, {random} and {random_test} on random ones."
        )
    return (
        f"From training set to test set, real labels go from {real} to {real_test}, "
        f"and random ones from {random} to {random_test}."
    )
