"""Cross-validation, one round at a time."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_axes, plane_editor, region_marks
from mlviz.figures.scene import Dots, Examples, Line, Mark, Panel, Scene, Stepper
from mlviz.figures.theme import TEST
from mlviz.frame import sources
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.geometry.regions import borders
from mlviz.lessons.generalization.compute.held_out import Exam, examine, fold_planes
from mlviz.lessons.generalization.draw.held_out import (
    FOLDS_LEGEND,
    dot_size,
    mistake_marks,
    rounds_panel,
)
from mlviz.lessons.generalization.plane import can_learn, data_notes, nothing_to_learn
from mlviz.lessons.generalization.settings import END, Settings
from mlviz.wording import counted, percent

SETUP = "Deal the examples into folds. Hold one out, train on the rest, test on it. Press play."


@dataclass(frozen=True)
class Result:
    base: Plane
    plane: Plane
    rounds: list[Exam]
    numbers: Numbers


def run(settings: Settings) -> Result:
    base = sources.base_plane(settings)
    plane = base.edited(settings.points)
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    if not can_learn(plane):
        return Result(base, plane, [], numbers)
    planes = fold_planes(plane, min(settings.folds, len(plane.points)), settings.seed)
    *rounds, final = examine([*planes, plane], settings.learner, settings.draft)
    scores = [float((~exam.test_wrong).mean()) for exam in rounds]
    numbers |= {
        "fold_examples": [len(fold.test_points) for fold in planes],
        "fold_mistakes": [int(exam.test_wrong.sum()) for exam in rounds],
        "fold_accuracy": scores,
        "cross_validated_accuracy": float(np.mean(scores)),
        "train_accuracy": final.fit.train_accuracy,
        "test_accuracy": final.fit.test_accuracy,
    }
    return Result(base, plane, rounds, numbers)


def show(settings: Settings, result: Result) -> View:
    plane, rounds, numbers = result.plane, result.rounds, result.numbers
    if not rounds:
        return nothing_to_learn(SETUP, result.base, plane)
    now = settings.step - 1 if settings.step <= len(rounds) else None
    chart = rounds_panel(
        [exam.test_wrong for exam in rounds],
        [percent(score) for score in numbers["fold_accuracy"]],
        min(settings.step, len(rounds)),
        now,
        percent(numbers["cross_validated_accuracy"]) if now is None else "?",
    )
    caption = "The average" if now is None else f"Round {now + 1} of {len(rounds)}"
    finding = _verdict(numbers) if now is None else _so_far(now, numbers)
    scene = Scene(
        [chart, _plane_panel(result, now)],
        f"The rounds of cross-validation, beside the examples. {finding}",
        FOLDS_LEGEND,
        plane_editor("points", result.base),
        stepper=Stepper("step", (*range(1, len(rounds) + 1), END), caption, seconds=1.2),
        columns=2,
    )
    notes = data_notes(settings, plane, rounds)
    if len(rounds) < settings.folds:
        notes.insert(0, f"With {len(rounds)} examples, there can be only {len(rounds)} folds.")
    return View(SETUP, scene, finding, notes)


def _plane_panel(result: Result, now: int | None) -> Panel:
    plane, count = result.plane, len(result.plane.points)
    examples = Examples(plane.points, plane.classes)
    marks: list[Mark]
    if now is None:
        title = f"All {len(result.rounds)} frontiers"
        marks = [Line(borders(exam.fit.regions), width=1.6, opacity=0.4) for exam in result.rounds]
        marks.append(examples)
        shown = result.rounds
    else:
        title, exam = f"Round {now + 1}'s frontier", result.rounds[now]
        rings = Dots(exam.plane.test_points, TEST, size=2 * dot_size(count), hollow=True)
        marks, shown = [*region_marks(exam.fit.regions), examples, rings], [exam]
    missed = np.vstack([exam.plane.test_points[exam.test_wrong] for exam in shown])
    marks.append(mistake_marks(missed, count))
    return Panel("plane", title, Box(*plane.bounds), marks, plane_axes(plane), fitted=count)


def _so_far(now: int, numbers: Numbers) -> str:
    held, missed = numbers["fold_examples"][now], numbers["fold_mistakes"][now]
    return (
        f"Round {now + 1} trains afresh on {counted(numbers['examples'] - held, 'example')}, and "
        f"gets {held - missed:,} of the {held:,} held out right."
    )


def _verdict(numbers: Numbers) -> str:
    opening = (
        f"Cross-validation says {percent(numbers['cross_validated_accuracy'])}, and the training "
        f"set says {percent(numbers['train_accuracy'])}."
    )
    if numbers["test_accuracy"] is None:
        return f"{opening} No test examples are left to check them."
    return (
        f"{opening} On {counted(numbers['test_examples'], 'new example')}, the learner scores "
        f"{percent(numbers['test_accuracy'])}."
    )
