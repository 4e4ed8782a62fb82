"""Tuning on the test set, on pure noise."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.lessons.generalization.compute import contamination as noise
from mlviz.lessons.generalization.draw.contamination import (
    KNOBS_LEGEND,
    envelope_panel,
    knobs_panel,
    seal_button,
)
from mlviz.lessons.generalization.settings import Settings, cell_bits
from mlviz.lessons.generalization.words import score, sealed_verdict

SETUP = (
    "The data is pure noise. "
    "Each spot is one setting of k-NN: click some, or press play, to find the best test score."
)
STOPS = (0, 1, 2, 5, 10, 15, 20, 30, 40, 60, 80, 100, 125, 150, 175, noise.TRIES)


@dataclass(frozen=True)
class Result:
    tuning: noise.Tuning
    tried: np.ndarray
    best: int | None
    numbers: Numbers


def run(settings: Settings) -> Result:
    tuning = noise.tune_on_noise(settings.test_examples, settings.seed)
    by_hand = cell_bits(settings.tried)
    tried = np.array([by_hand >> at & 1 for at in range(noise.TRIES)], dtype=bool)
    tried[tuning.order[: settings.tries]] = True
    numbers: Numbers = {"tries": int(tried.sum()), "chance": noise.CHANCE}
    if not tried.any():
        return Result(tuning, tried, None, numbers)
    # In the tuner's order, so that a later try must beat the best to replace it.
    made = tuning.order[tried[tuning.order]]
    best = int(made[tuning.test_accuracy[made].argmax()])
    numbers["test_accuracy"] = float(tuning.test_accuracy[best])
    numbers["tied_for_best"] = int((tuning.test_accuracy[made] == numbers["test_accuracy"]).sum())
    if settings.opened:
        numbers["sealed_accuracy"] = float(tuning.sealed_accuracy[best])
    return Result(tuning, tried, best, numbers)


def show(settings: Settings, result: Result) -> View:
    tuning, tried, best = result.tuning, result.tried, result.best
    by_hand = cell_bits(settings.tried)
    picks = [{"tried": f"{by_hand | 1 << at:x}"} for at in np.flatnonzero(~tried).tolist()]
    test = knobs_panel("test", settings.test_examples, tuning.test_accuracy, tried, best, picks)
    if settings.opened:
        sealed = knobs_panel("sealed", noise.SEALED_EXAMPLES, tuning.sealed_accuracy, tried, best)
    else:
        sealed = envelope_panel(test)
    finding = _finding(result.numbers)
    scene = Scene(
        [test, sealed],
        f"k-NN's accuracy at each setting of two knobs, on the test and sealed sets. {finding}",
        KNOBS_LEGEND,
        stepper=Stepper("tries", STOPS, f"{result.numbers['tries']} of {noise.TRIES} tried", 0.4),
        buttons=[seal_button(settings)],
    )
    notes = [
        f"Every try learns from the same {noise.TUNING_TRAIN} examples. Their "
        f"{noise.TUNING_FEATURES} features are random numbers that say nothing of the class."
    ]
    if (tied := result.numbers.get("tied_for_best", 0)) > 1:
        notes.insert(0, f"{tied} tries tie for the best test score. The outlined one is kept.")
    return View(SETUP, scene, finding, notes)


def _finding(numbers: Numbers) -> str:
    if not numbers["tries"]:
        return "Nothing has been tried yet. Click a dot to test one setting of the knobs."
    who = "Your one try" if numbers["tries"] == 1 else f"The best of {numbers['tries']} tries"
    opening = f"{who} scores {score(numbers['test_accuracy'])} on the test set"
    if "sealed_accuracy" not in numbers:
        return f"{opening}. Will that hold on the sealed set?"
    sealed = f"{score(numbers['sealed_accuracy'])} on the sealed set"
    return sealed_verdict(opening, sealed, numbers)
