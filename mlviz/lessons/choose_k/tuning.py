"""Choose k on a tuning set, commit to it, and only then see the test error."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.figures.errors import error_caption, error_legend
from mlviz.figures.planes import plane_panel
from mlviz.figures.scene import Button, Scene, Stepper
from mlviz.figures.theme import INK, TEST, TUNING
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Bits
from mlviz.lessons.choose_k import draw
from mlviz.lessons.choose_k.compute import KS, Sets, error, lowest
from mlviz.lessons.choose_k.settings import Settings
from mlviz.wording import counted, percent


@dataclass(frozen=True)
class Result:
    sets: Sets
    fits: dict[int, Fit]
    tuning_wrong: dict[int, Bits]
    numbers: Numbers


def _nearest(ks: Sequence[int], k: int) -> int:
    return min(ks, key=lambda other: abs(other - k))


def run(settings: Settings) -> Result | NothingToLearn:
    sets = settings.sets
    plane, ks = sets.plane, [k for k in KS if k <= len(sets.plane.points)]
    numbers: Numbers = {
        "train_examples": len(plane.points),
        "tuning_examples": len(sets.tuning_points),
        "test_examples": len(plane.test_points),
    }
    if plane.held_out and not plane.learnable:
        return NothingToLearn(settings.plane, numbers)
    if not len(sets.tuning_points):
        need = "Some of your examples must be held out, to tune and to test."
        return NothingToLearn(settings.plane, numbers, need, "Draw at least four of one class.")
    if not settings.chosen:
        # A fit answers all of its plane's examples at once, and these are not wanted yet.
        plane = plane.holding_out(np.array([], dtype=np.intp))
    fits = {k: fit_plane(plane, "knn", {"k": k}) for k in ks}
    tuning_wrong = {k: sets.tuning_wrong(fit) for k, fit in fits.items()}
    tuning = [float(wrong.mean()) for wrong in tuning_wrong.values()]
    numbers |= {
        "ks": ks,
        "train_error": [error(fit.train_wrong) for fit in fits.values()],
        "tuning_error": tuning,
        "tuned_k": lowest(ks, tuning),
    }
    if settings.chosen:
        test = [error(fit.test_wrong) for fit in fits.values()]
        numbers["test_error"] = test
        picks = {"chosen": _nearest(ks, settings.chosen), "tuned": numbers["tuned_k"]}
        # A pick that ties for the lowest test error is the best.
        as_good = [k for k in picks.values() if test[ks.index(k)] == min(test)]
        picks["best"] = as_good[0] if as_good else lowest(ks, test)
        for who, k in picks.items():
            numbers |= {f"{who}_k": k, f"{who}_test_error": test[ks.index(k)]}
    return Result(sets, fits, tuning_wrong, numbers)


def show(settings: Settings, result: Result) -> View:
    plane, numbers, ks = result.sets.plane, result.numbers, result.numbers["ks"]
    k = _nearest(ks, settings.k)
    errors = {"training": numbers["train_error"], "tuning": numbers["tuning_error"]}
    flags, buttons = [], [Button(f"Commit to k = {k}", {"chosen": k})]
    setup = "Click a k to see its frontier. Commit to the one that you trust on new examples."
    if settings.chosen:
        errors["test"], buttons = numbers["test_error"], []
        flags = [
            ("your choice", numbers["chosen_k"], INK),
            ("tuning set's choice", numbers["tuned_k"], TUNING),
            ("best on test", numbers["best_k"], TEST),
        ]
        again = "take a new sample" if settings.generated else "take a new split"
        again = "clear and draw anew" if plane.held_out else again
        setup = f"The test set is open, and so it is spent: to choose again, {again}."
    chart = draw.errors_by_k(ks, errors, k, flags).panel("errors", "Error at each k", 1.15)
    marks = draw.frontier_marks(settings.plane, result.sets, result.fits[k], result.tuning_wrong[k])
    caption = error_caption(errors, ks.index(k))
    scene = Scene(
        [chart, plane_panel("knn", f"k = {k}", plane, marks, caption=caption)],
        f"Error on the {', '.join(errors)} sets at each k, beside the frontier for k = {k}.",
        [*error_legend(errors), *draw.frontier_legend(plane)],
        stepper=Stepper("k", ks),
        buttons=buttons,
    )
    finding = _verdict(numbers) if settings.chosen else _so_far(k, numbers)
    return View(setup, scene, finding, _notes(settings, result))


def _so_far(k: int, numbers: Numbers) -> str:
    if len(numbers["ks"]) == 1:
        return "With so few training examples, only k = 1 can be tried. Add examples."
    place = numbers["ks"].index(k)
    return (
        f"With k = {k}, k-NN gets {percent(numbers['train_error'][place], 1)} of its own training "
        f"examples wrong, and {percent(numbers['tuning_error'][place], 1)} of the tuning set."
    )


def _verdict(numbers: Numbers) -> str:
    yours, tuned, best = (numbers[f"{who}_k"] for who in ("chosen", "tuned", "best"))
    error = {k: percent(e, 1) for k, e in zip(numbers["ks"], numbers["test_error"], strict=True)}
    opening = f"Your k = {yours} has a test error of {error[yours]}"
    if yours == tuned == best:
        return f"{opening}: it is the tuning set's choice too, and no k here does better."
    if yours == tuned:
        return (
            f"{opening}; the tuning set chose it too, but the best, k = {best}, has {error[best]}."
        )
    theirs = f"the tuning set's k = {tuned} has {error[tuned]}"
    if yours == best:
        return f"{opening}, and no k here does better; {theirs}."
    if tuned == best:
        return f"{opening}; {theirs}, and no k here does better."
    return f"{opening}; {theirs}; the best, k = {best}, has {error[best]}."


def _notes(settings: Settings, result: Result) -> list[str]:
    plane, numbers = result.sets.plane, result.numbers
    notes = [
        f"The frontier is fitted on {counted(numbers['train_examples'], 'training example')}. "
        f"The tuning set has {numbers['tuning_examples']:,} more, and the test set "
        f"{numbers['test_examples']:,}.",
        *plane.notes,
    ]
    if plane.held_out:
        notes.append("Every third of the others is held out for tuning.")
    if len(numbers["ks"]) < len(KS):
        notes.append("k goes no higher than the number of training examples.")
    if settings.chosen and settings.chosen != numbers["chosen_k"]:
        notes.append(f"k = {settings.chosen} was not tried, so the nearest k stands in for it.")
    return notes
