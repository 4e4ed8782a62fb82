"""Choose k on a tuning set or by leave-one-out, commit to it, and only then see the test error."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.figures.errors import error_caption
from mlviz.figures.planes import plane_panel
from mlviz.figures.scene import Button, Scene, Stepper
from mlviz.figures.theme import INK, TEST, TUNING
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Bits
from mlviz.learners.neighbors.leave_one_out import wrong_when_left_out
from mlviz.lessons.choose_k import draw, words
from mlviz.lessons.choose_k.compute import KS, Sets, error, lowest, tied_lowest
from mlviz.lessons.choose_k.settings import Settings
from mlviz.wording import listed


@dataclass(frozen=True)
class Result:
    sets: Sets
    fits: dict[int, Fit]
    # Of the tuning examples, or of the training examples when each is left out.
    tuning_wrong: dict[int, Bits]
    numbers: Numbers


def _nearest(ks: Sequence[int], k: int) -> int:
    return min(ks, key=lambda other: abs(other - k))


def _lacking(settings: Settings, numbers: Numbers) -> NothingToLearn | None:
    plane = settings.sets.plane
    if plane.held_out and not plane.learnable:
        return NothingToLearn(settings.plane, numbers)
    if not settings.leaves_out and not numbers["tuning_examples"]:
        need = "Some of your examples must be held out, to tune and to test."
        return NothingToLearn(settings.plane, numbers, need, "Draw at least four of one class.")
    if not numbers["test_examples"]:
        need = "Some of your examples must be held out, to test."
        return NothingToLearn(settings.plane, numbers, need, "Draw at least three of one class.")
    if settings.leaves_out and len(plane.points) < 2:
        need = "With one example left out, none is left to vote."
        return NothingToLearn(settings.plane, numbers, need, "Click to add another.")
    return None


def run(settings: Settings) -> Result | NothingToLearn:
    sets, plane = settings.sets, settings.sets.plane
    ks = [k for k in KS if k <= len(plane.points) - settings.leaves_out]
    numbers: Numbers = {
        "train_examples": len(plane.points),
        "tuning_examples": len(sets.tuning_points),
        "test_examples": len(plane.test_points),
    }
    if lacking := _lacking(settings, numbers):
        return lacking
    if not settings.test_is_open:
        # A fit answers all of its plane's examples at once, and these are not wanted yet.
        plane = plane.holding_out(np.array([], dtype=np.intp))
    fits = {k: fit_plane(plane, "knn", {"k": k}) for k in ks}
    if settings.leaves_out:
        tuning_wrong = wrong_when_left_out(plane.points, plane.classes, ks)
    else:
        tuning_wrong = {k: sets.tuning_wrong(fit) for k, fit in fits.items()}
    tuning = [float(wrong.mean()) for wrong in tuning_wrong.values()]
    numbers |= {
        "ks": ks,
        "train_error": [error(fit.train_wrong) for fit in fits.values()],
        "tuning_error": tuning,
        "tuned_k": lowest(ks, tuning),
    }
    if settings.test_is_open:
        test = [error(fit.test_wrong) for fit in fits.values()]
        numbers["test_error"] = test
        picks = {"chosen": _nearest(ks, settings.chosen)} if settings.chosen else {}
        picks["tuned"] = numbers["tuned_k"]
        # A pick that ties for the lowest test error is the best.
        as_good = [k for k in picks.values() if test[ks.index(k)] == min(test)]
        picks["best"] = as_good[0] if as_good else lowest(ks, test)
        for who, k in picks.items():
            numbers |= {f"{who}_k": k, f"{who}_test_error": test[ks.index(k)]}
    return Result(sets, fits, tuning_wrong, numbers)


def _flags(settings: Settings, numbers: Numbers) -> list[tuple[str, int, str]]:
    whose = "your choice" if settings.chosen in numbers["ks"] else "nearest to yours"
    yours = [(whose, numbers["chosen_k"], INK)] if settings.chosen else []
    tuner = words.TUNERS[settings.tune_by].removeprefix("the ")
    alone = len(tied_lowest(numbers["ks"], numbers["test_error"])) == 1
    return [
        *yours,
        (f"{tuner}'s choice", numbers["tuned_k"], TUNING),
        ("best on test" if alone else "tied best on test", numbers["best_k"], TEST),
    ]


def show(settings: Settings, result: Result) -> View:
    sets, numbers, ks = result.sets, result.numbers, result.numbers["ks"]
    k, left_out = _nearest(ks, settings.k), settings.leaves_out
    errors = {
        "training": numbers["train_error"],
        "leave-one-out" if left_out else "tuning": numbers["tuning_error"],
    }
    if settings.test_is_open:
        errors["test"] = numbers["test_error"]
        flags, buttons, finding = _flags(settings, numbers), [], words.verdict(settings, numbers)
    else:
        flags, buttons = [], [Button(f"Commit to k = {k}", {"chosen": k})]
        finding = words.so_far(settings, k, numbers)
    chart = draw.errors_by_k(ks, errors, k, flags).panel("errors", "Error at each k", 1.15)
    fit, wrong = result.fits[k], result.tuning_wrong[k]
    marks = draw.frontier_marks(settings.plane, sets, fit, wrong, left_out)
    # In full, the name would run off a phone's screen.
    caption = error_caption(errors, ks.index(k)).replace("leave-one-out", "left out")
    scene = Scene(
        [chart, plane_panel("knn", f"k = {k}", sets.plane, marks, caption=caption)],
        f"The {listed(errors)} errors at each k, beside the frontier for k = {k}.",
        draw.legend(errors, sets.plane, left_out),
        stepper=Stepper("k", ks),
        buttons=buttons,
    )
    setup = words.setup(settings, drawn=sets.plane.held_out)
    return View(setup, scene, finding, words.notes(settings, numbers))
