"""Cross-validation, one round at a time."""

import numpy as np

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.figures.planes import examples, plane_panel, region_marks
from mlviz.figures.scene import Dots, Line, Mark, Panel, Scene, Stepper
from mlviz.figures.theme import TEST
from mlviz.frame.learner_words import IN_A_SENTENCE, coarse_notes
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.geometry.regions import borders
from mlviz.lessons.generalization.compute.held_out import fit_each, fold_planes, unsettled
from mlviz.lessons.generalization.draw.held_out import (
    FOLDS_LEGEND,
    dot_size,
    mistake_marks,
    rounds_panel,
)
from mlviz.lessons.generalization.settings import END, Settings
from mlviz.lessons.generalization.words import neighbor_notes, unsettled_notes
from mlviz.wording import as_shown, counted, percent

SETUP = "Deal the examples into folds. Hold one out, train on the rest, test on it. Press play."


def run(settings: Settings) -> Result[list[Fit]] | NothingToLearn:
    plane = settings.plane
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    if not plane.learnable:
        return NothingToLearn(plane, numbers)
    planes = fold_planes(plane, min(settings.folds, len(plane.points)), settings.seed)
    *rounds, final = fit_each([*planes, plane], settings.learner, settings.draft)
    scores = [float((~fit.test_wrong).mean()) for fit in rounds]
    numbers |= {
        "fold_examples": [len(fold.test_points) for fold in planes],
        "fold_mistakes": [int(fit.test_wrong.sum()) for fit in rounds],
        "fold_accuracy": scores,
        "cross_validated_accuracy": float(np.mean(scores)),
        "train_accuracy": final.train_accuracy,
        "test_accuracy": final.test_accuracy,
        "unsettled_fits": unsettled([*rounds, final]),
    }
    return Result(rounds, numbers)


def show(settings: Settings, result: Result[list[Fit]]) -> View:
    rounds, numbers = result.value, result.numbers
    now = settings.step - 1 if settings.step <= len(rounds) else None
    chart = rounds_panel(
        [fit.test_wrong for fit in rounds],
        [percent(score) for score in numbers["fold_accuracy"]],
        min(settings.step, len(rounds)),
        now,
        percent(numbers["cross_validated_accuracy"]) if now is None else "?",
    )
    caption = "The average" if now is None else f"Round {now + 1} of {len(rounds)}"
    finding = _verdict(numbers) if now is None else _so_far(now, numbers)
    scene = Scene(
        [chart, _frontiers_panel(settings.plane, rounds, now)],
        f"The rounds of cross-validation, beside the examples. {finding}",
        FOLDS_LEGEND,
        stepper=Stepper("step", (*range(1, len(rounds) + 1), END), caption, seconds=1.2),
    )
    coarse = coarse_notes(IN_A_SENTENCE[settings.learner], (fit.regions for fit in rounds))
    return View(SETUP, scene, finding, [*_notes(settings, numbers, now), *coarse])


def _notes(settings: Settings, numbers: Numbers, now: int | None) -> list[str]:
    scores, notes = numbers["fold_accuracy"], []
    if len(scores) < settings.folds:
        notes.append(f"With {len(scores)} examples, there can be only {len(scores)} folds.")
    by_hand = np.mean([as_shown(score) for score in scores])
    if now is not None:
        trained = numbers["examples"] - numbers["fold_examples"][now]
        notes += neighbor_notes(settings.learner, trained)
    elif round(abs(by_hand - as_shown(numbers["cross_validated_accuracy"])), 6) >= 0.005:
        notes.append("The average is taken before the rounds' scores are rounded.")
    # One more fit, on all the examples, follows the rounds.
    return notes + unsettled_notes(settings.learner, numbers["unsettled_fits"], len(scores) + 1)


def _frontiers_panel(plane: Plane, rounds: list[Fit], now: int | None) -> Panel:
    count = len(plane.points)
    marks: list[Mark]
    if now is None:
        title, shown = f"All {len(rounds)} frontiers", rounds
        marks = [Line(borders(fit.regions), width=1.6, opacity=0.4) for fit in rounds]
        marks.append(examples(plane))
    else:
        title, fit = f"Round {now + 1}'s frontier", rounds[now]
        rings = Dots(fit.plane.test_points, TEST, size=2 * dot_size(count), hollow=True)
        marks, shown = [*region_marks(fit.regions), examples(plane), rings], [fit]
    missed = np.vstack([fit.plane.test_points[fit.test_wrong] for fit in shown])
    return plane_panel("plane", title, plane, [*marks, mistake_marks(missed, count)])


def _so_far(now: int, numbers: Numbers) -> str:
    held, missed = numbers["fold_examples"][now], numbers["fold_mistakes"][now]
    result = f"{held - missed:,} of the {held:,} held out right"
    if held == 1:
        result = f"the one held out {'wrong' if missed else 'right'}"
    trained = counted(numbers["examples"] - held, "example")
    return f"Round {now + 1} trains afresh on {trained}, and gets {result}."


def _verdict(numbers: Numbers) -> str:
    opening = (
        f"Cross-validation says {percent(numbers['cross_validated_accuracy'])}. Trained on all "
        f"{numbers['examples']:,} examples, the learner scores "
        f"{percent(numbers['train_accuracy'])} on them"
    )
    if numbers["test_accuracy"] is None:
        return f"{opening}, and none are left to test it on."
    new = counted(numbers["test_examples"], "new one")
    return f"{opening}, and {percent(numbers['test_accuracy'])} on {new}."
