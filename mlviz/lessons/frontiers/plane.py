"""Four learners on one plane, side by side or overlaid."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlviz.data.box import Box
from mlviz.data.patterns import BOUNDS, PATTERNS, sample
from mlviz.data.plane import Plane, generated_plane
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.figures.planes import examples, plane_panel
from mlviz.figures.reasons import reason
from mlviz.figures.scene import Key, Mark, Panel, Scene
from mlviz.frame.plane_settings import spot
from mlviz.frame.plane_view import what_to_add
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import agreed_regions, regions
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.frontiers import draw as figures
from mlviz.lessons.frontiers import words
from mlviz.lessons.frontiers.compute import crowding, unanimous
from mlviz.lessons.frontiers.settings import BEST_SAMPLE, KNOBS, PANELS, Settings
from mlviz.wording import percent


@dataclass(frozen=True)
class Result:
    plane: Plane
    fits: dict[str, Fit]
    agreed: Regions
    truth: Regions | None
    numbers: Numbers


def run(settings: Settings) -> Result:
    plane = settings.plane
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    numbers |= {"train_accuracy": {}, "test_accuracy": {}}
    numbers |= {"agreement_examples": None, "agreement_area": None}
    truth = None
    if settings.truth and plane.truth:
        truth, numbers["best_accuracy"] = _truth(settings.data, settings.classes, settings.noise)
        numbers["truth_test_accuracy"] = _truth_on_test(
            settings.data, settings.classes, settings.noise, settings.seed
        )
    if not plane.learnable:
        return Result(plane, {}, {}, truth, numbers)

    fits = {
        id: fit_plane(plane, id, params, settings.draft)
        for id, params in settings.recipes(2 * plane.points.var()).items()
    }
    agreed = agreed_regions([fit.regions for fit in fits.values()])
    numbers["train_accuracy"] = {id: fit.train_accuracy for id, fit in fits.items()}
    numbers["test_accuracy"] = {id: fit.test_accuracy for id, fit in fits.items()}
    area = sum(shape.area for shape in agreed.values()) / plane.box.area
    numbers["agreement_area"] = round(area, 6)
    if len(plane.test_points):
        same = unanimous([fit.test_predictions for fit in fits.values()])
        numbers["agreement_examples"] = float(same.mean())
        numbers["disputed_crowding"] = crowding(settings.base_plane(), ~same)
    return Result(plane, fits, agreed, truth, numbers)


@lru_cache(maxsize=32)
def _truth(data: str, classes: int, noise: float) -> tuple[Regions, float]:
    """The best possible regions, and their accuracy on a sample far larger than the test set."""
    pattern = PATTERNS[data][1](classes, noise)
    points, labels = sample(pattern, BEST_SAMPLE, np.random.default_rng(0))
    return regions(pattern, Box(*BOUNDS)), float((pattern.predict(points) == labels).mean())


@lru_cache(maxsize=32)
def _truth_on_test(data: str, classes: int, noise: float, seed: int) -> float:
    """The best possible regions' accuracy on the learners' test set, which no edit changes."""
    plane = generated_plane(data, 1, classes, noise, seed)
    answers = PATTERNS[data][1](classes, noise).predict(plane.test_points)
    return float((answers == plane.test_classes).mean())


def show(settings: Settings, result: Result) -> View:
    plane, overlaid = result.plane, settings.part == "overlay"
    panels = [_overlay(result)] if overlaid else [_panel(settings, result, p) for p in PANELS]
    legend: list[Key] = []
    if overlaid and result.fits:
        legend += figures.overlay_legend(list(result.fits), tested=len(plane.test_points) > 0)
    elif any(map(figures.has_support_vectors, result.fits.values())):
        legend.append(figures.SUPPORT_KEY)
    if result.truth:
        legend.append(figures.TRUTH_KEY)
    scene = Scene(
        panels,
        words.description(plane, result.fits),
        legend,
        probe=None if overlaid else "why",
    )
    setup = (
        "All four frontiers at once. In the gray, the learners disagree."
        if overlaid
        else "Four learners, the same examples. Add or drag one, or pick Why? and then a spot."
    )
    finding = words.finding(plane, result.numbers)
    return View(setup, scene, finding, words.notes(settings, result.fits, result.numbers))


def _panel(settings: Settings, result: Result, name: str) -> Panel:
    plane, id = result.plane, getattr(settings, name)
    fit, caption, note = result.fits.get(id), "", ""
    marks: list[Mark] = figures.fit_marks(plane, fit) if fit else [examples(plane)]
    if result.truth:
        marks.append(figures.truth_mark(result.truth))
    if fit:
        caption = f"train {percent(fit.train_accuracy)}"
        if fit.test_accuracy is not None:
            caption += f" · test {percent(fit.test_accuracy)}"
    if not fit:
        note = what_to_add(plane)
    elif settings.why:
        why = reason(fit.model, plane, np.array(spot(settings.why)))
        marks, note = [*marks, *why.marks], why.text
    knob = KNOBS[id][0] if id in KNOBS else None
    title = LEARNER_NAMES[id]
    return plane_panel(id, title, plane, marks, caption=caption, note=note, knob=knob, chooser=name)


def _overlay(result: Result) -> Panel:
    plane = result.plane
    marks: list[Mark] = (
        figures.overlay_marks(plane, result.fits, result.agreed)
        if result.fits
        else [examples(plane)]
    )
    if result.truth:
        marks.append(figures.truth_mark(result.truth))
    note = "" if result.fits else what_to_add(plane)
    return plane_panel("overlay", "", plane, marks, note=note)
