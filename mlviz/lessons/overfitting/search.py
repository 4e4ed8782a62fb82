"""The part that measures the bias and variance of greedy search and of beam search."""

from dataclasses import dataclass
from functools import partial
from statistics import fmean

import numpy as np
from sklearn.utils import resample

from mlviz.data.patterns import Pattern
from mlviz.experiments.pool import in_batches
from mlviz.figures.planes import examples, held_out_legend, held_out_rings, plane_panel
from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.lessons.overfitting.compute.mislabeled import Sample, mislabeled
from mlviz.lessons.overfitting.compute.search_refits import Refits, measured, refit
from mlviz.lessons.overfitting.draw import search_refits as draw
from mlviz.lessons.overfitting.settings import RUNS, Settings
from mlviz.lessons.overfitting.words import search_verdict
from mlviz.wording import counted, percent, shortened

SETUP = (
    "Domingos claims that beam search has less bias than greedy search, but more variance. Does it?"
)
BOOTSTRAP = (
    "Fresh examples cannot be had here, so each training set is a bootstrap resample: drawn from "
    "the training examples with replacement, class by class."
)
DRAFT_RUNS, RUNS_PER_JOB = 3, 5


@dataclass(frozen=True)
class Result:
    samples: list[Sample]
    # The class that the rules are for.
    target: int
    refits: dict[str, Refits]
    numbers: Numbers


def _generator(settings: Settings) -> Pattern | None:
    """The pattern that can make more examples like these, as long as they are not edited."""
    return None if settings.points else settings.plane.truth


def _training_set(settings: Settings, run: int) -> Sample:
    """Fresh examples if the pattern can make them, and otherwise a bootstrap resample."""
    plane = settings.divided
    if truth := _generator(settings):
        return mislabeled(truth, settings.n, settings.noise, settings.seed, 1 + run)
    seed = settings.seed * RUNS + run
    return resample(plane.points, plane.classes, stratify=plane.classes, random_state=seed)


def run(settings: Settings) -> Result:
    plane = settings.divided
    target = 1 if len(plane.class_names) == 2 else int(np.bincount(plane.classes).argmax())
    samples = [_training_set(settings, r) for r in range(DRAFT_RUNS if settings.draft else RUNS)]
    task = target, plane.test_points, settings.evaluation
    jobs = [(sample, *task, width) for sample in samples for width in (1, settings.width)]
    fits = in_batches(refit, jobs, 2 * RUNS_PER_JOB)
    greedy, beam = fits[::2], fits[1::2]
    truth = plane.truth.predict(plane.test_points) if plane.truth else plane.test_classes
    refits = {"greedy": measured(greedy, truth == target), "beam": measured(beam, truth == target)}
    numbers: Numbers = {
        id: {
            "bias": float(each.biased.mean()),
            "variance": float(each.disagreement.mean()),
            "error": each.error,
            "rules_tried": fmean(fit.tried for fit in each.fits),
            "train_error": fmean(fit.training_error for fit in each.fits),
        }
        for id, each in refits.items()
    }
    share = float((truth == target).mean())
    numbers["constant_error"] = min(share, 1 - share)
    return Result(samples, target, refits, numbers)


def show(settings: Settings, result: Result) -> View:
    plane, runs = settings.divided, len(result.samples)
    shown = min(settings.fit, runs)
    sample, target = result.samples[shown - 1], shortened(plane.class_names[result.target], 12)
    # Rules measure no distance, so a real set's square may be widened to fill the row.
    panel = partial(plane_panel, plane=plane, aspect="box" if settings.generated else 1.5)
    fits, maps = [], []
    for id, refits in result.refits.items():
        rules = refits.fits[shown - 1].rules
        marks = draw.rules_marks(rules, result.target, sample, plane.box)
        caption = f"{counted(len(rules), 'rule')} for {target}"
        fits.append(panel(id, f"{id.title()} search", marks=marks, axes=None, caption=caption))
        marks = draw.map_marks(refits, plane.test_points)
        maps.append(panel(f"{id}-map", f"All {runs} {id} fits", marks=marks, axes=None))
    marks = [examples(settings.plane), *held_out_rings(plane)]
    source = panel("examples", "Examples to edit", marks=marks)
    kind = "training set" if _generator(settings) else "resample"
    finding = search_verdict(result.numbers)
    bars = draw.bars_panel({id: result.numbers[id] for id in result.refits})
    scene = Scene(
        [*fits, source, *maps, bars],
        f"Rules found by greedy and by beam search, and where their refits go wrong. {finding}",
        [*held_out_legend(plane), *draw.MAP_KEYS],
        stepper=Stepper("fit", range(1, RUNS + 1), f"{kind} {shown} of {runs}"),
        columns=3,
    )
    return View(SETUP, scene, finding, _notes(settings, result))


def _notes(settings: Settings, result: Result) -> list[str]:
    plane, greedy, beam = settings.divided, result.numbers["greedy"], result.numbers["beam"]
    labels = "without noise" if plane.truth else "as in the data, so any noise counts as bias"
    notes = [
        "Other data, noise or evaluation can turn the answer around.",
        f"In an average fit, greedy search tries {counted(round(greedy['rules_tried']), 'rule')} "
        f"and has {percent(greedy['train_error'], 1)} training error; beam search tries "
        f"{beam['rules_tried']:,.0f} and has {percent(beam['train_error'], 1)}.",
        f"The fits are scored on {counted(len(plane.test_points), 'test example')}, labeled "
        f"{labels}. Bias is the share where the commonest answer is wrong, and variance the share "
        "of answers that differ from the commonest. An answer that differs from a wrong one is "
        "right, so the error can be less than bias plus variance.",
        *plane.notes,
    ]
    if len(plane.class_names) > 2:
        target = shortened(plane.class_names[result.target])
        notes.insert(0, f"The rules tell one class, “{target}”, from all the rest.")
    if not _generator(settings):
        notes.insert(0, BOOTSTRAP)
    return notes
