"""Training against test accuracy, on the real labels and on shuffled ones."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.data.plane import Plane
from mlviz.experiments.held_out import Exam, examine, shuffled_labels
from mlviz.figures.held_out import MISTAKE_KEY, dot_size, mistake_marks, score_badge
from mlviz.figures.planes import class_dots, plane_axes, plane_sheet, region_marks
from mlviz.figures.scene import Examples, Mark, Panel, Scene
from mlviz.figures.theme import TEST, TRAINING
from mlviz.geometry.box import Box
from mlviz.lessons import sources
from mlviz.lessons.generalization.plane import can_learn, data_notes, nothing_to_learn
from mlviz.lessons.generalization.settings import Settings
from mlviz.lessons.lesson import Numbers, View, percent
from mlviz.lessons.wording import counted

SETUP = (
    "One learner, scored on its training set and on new examples. Click the first plot to add one."
)
# As many as can be drawn, so that every example that counts is on the screen.
TEST_EXAMPLES = 300


@dataclass(frozen=True)
class Result:
    base: Plane
    plane: Plane
    exams: dict[str, Exam]
    numbers: Numbers


def run(settings: Settings) -> Result:
    base = sources.base_plane(settings)
    plane = base.edited(settings.points)
    if sources.is_generated(settings):
        points, classes = plane.test_points[:TEST_EXAMPLES], plane.test_classes[:TEST_EXAMPLES]
        plane = replace(plane, test_points=points, test_classes=classes)
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    if not can_learn(plane):
        return Result(base, plane, {}, numbers)
    planes = [plane, shuffled_labels(plane, settings.seed)]
    exams = dict(
        zip(("real", "random"), examine(planes, settings.learner, settings.draft), strict=True)
    )
    commonest = plane.test_classes == np.bincount(plane.classes).argmax()
    numbers |= {
        "train_accuracy": {labels: exam.fit.train_accuracy for labels, exam in exams.items()},
        "test_accuracy": {labels: exam.fit.test_accuracy for labels, exam in exams.items()},
        "default_accuracy": float(commonest.mean()) if len(commonest) else None,
    }
    return Result(base, plane, exams, numbers)


def show(settings: Settings, result: Result) -> View:
    if not result.exams:
        return nothing_to_learn(SETUP, result.base, result.plane)
    finding = _finding(result.numbers)
    scene = Scene(
        [panel for labels, exam in result.exams.items() for panel in _panels(labels, exam)],
        f"A frontier learned from real labels and one from random labels. {finding}",
        [MISTAKE_KEY],
        plane_sheet("points", result.base),
        # Square plots are largest in one row.
        columns=2 if sources.is_generated(settings) else None,
    )
    notes = [
        "Random labels are the real ones shuffled, in both sets, so there is nothing left to learn.",
        *data_notes(settings, result.plane, list(result.exams.values())),
    ]
    return View(SETUP, scene, finding, notes)


def _panels(labels: str, exam: Exam) -> list[Panel]:
    plane, fit, box = exam.plane, exam.fit, Box(*exam.plane.bounds)
    frontier, trained, tested = (
        region_marks(fit.regions, 1.4),
        len(plane.points),
        len(plane.test_points),
    )
    train: list[Mark] = (
        [Examples(plane.points, plane.classes)]
        if labels == "real"
        else [*class_dots(plane.points, plane.classes, dot_size(trained))]
    )
    train.append(mistake_marks(plane.points[exam.train_wrong], trained))
    train += score_badge(box, percent(fit.train_accuracy), TRAINING)
    wrong = exam.test_wrong
    test: list[Mark] = [
        *class_dots(plane.test_points[~wrong], plane.test_classes[~wrong], dot_size(tested)),
        mistake_marks(plane.test_points[wrong], tested),
    ]
    if fit.test_accuracy is not None:
        test += score_badge(box, percent(fit.test_accuracy), TEST)
    return [
        Panel(
            f"{labels}-{id}",
            f"{labels.capitalize()} labels: {name} set",
            box,
            [*frontier, *marks],
            plane_axes(plane),
            caption=counted(count, "example"),
            note="" if count else "No test examples are left.",
            fitted=trained,
        )
        for id, name, marks, count in (
            ("train", "training", train, trained),
            ("test", "test", test, tested),
        )
    ]


def _finding(numbers: Numbers) -> str:
    train, test = numbers["train_accuracy"], numbers["test_accuracy"]
    if test["real"] is None:
        return (
            f"Training accuracy is {percent(train['real'])} on your labels and "
            f"{percent(train['random'])} on random ones. Nothing is left to test on."
        )
    default = f"the default accuracy is {percent(numbers['default_accuracy'])}"
    if train["random"] > test["random"] + 0.15:
        return (
            f"On random labels it scores {percent(train['random'])} in training, but "
            f"{percent(test['random'])} on the test set; {default}."
        )
    return (
        f"Here it memorizes little: random labels get {percent(train['random'])} in training and "
        f"{percent(test['random'])} on the test set; {default}."
    )
