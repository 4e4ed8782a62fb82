"""What the bound does not say: that a hypothesis will fit, or that one which fits is good."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Button, Key, Scene
from mlviz.figures.theme import INK
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Ints
from mlviz.lessons.guarantees.compute import rectangles
from mlviz.lessons.guarantees.compute.rectangles import CELLS, MOST_EXAMPLES, RUNS
from mlviz.lessons.guarantees.compute.sample_bounds import examples_needed, ln
from mlviz.lessons.guarantees.draw import rectangles as draw
from mlviz.lessons.guarantees.draw.rectangles import BAD, GOOD, NONE, OUTCOMES
from mlviz.lessons.guarantees.settings import Settings
from mlviz.wording import exact_percent


@dataclass(frozen=True)
class Result:
    # For each run.
    learned: Ints
    outcomes: Ints
    errors: list[float]
    numbers: Numbers


def run(settings: Settings) -> Result:
    grid, truth = int(settings.grid), settings.truth
    space = rectangles.space(grid)
    seen = rectangles.training_sets(settings.seed).first <= settings.n
    learned, consistent = rectangles.tightest(seen, truth, grid)
    errors = rectangles.mistakes(learned, truth).sum(axis=1) / CELLS
    outcomes = np.where(consistent, np.where(errors > settings.epsilon, BAD, GOOD), NONE)
    good, none, bad = np.bincount(outcomes, minlength=3).tolist()
    numbers = {
        "examples_needed": settings.tree_demand,
        "hypotheses": len(space),
        "demanded": examples_needed(ln(len(space)), settings.epsilon, settings.delta),
        "least_error": float(rectangles.mistakes(space, truth).sum(axis=1).min() / CELLS),
        "runs": {"good": good, "none": none, "bad": bad},
    }
    return Result(learned, outcomes, errors.tolist(), numbers)


def _finding(settings: Settings, numbers: Numbers) -> str:
    runs, demanded = numbers["runs"], numbers["demanded"]
    misled = f"{runs['bad']:,} of {RUNS:,} training sets gave a bad hypothesis that fits"
    if settings.n < demanded:
        opening = f"With fewer examples than the {demanded:,} demanded, {misled}."
    else:
        kept = "Promise kept" if runs["bad"] <= settings.bad_runs_allowed else "An unlucky batch"
        opening = f"{kept}: {misled}, with {exact_percent(settings.delta)} allowed."
    if numbers["least_error"] > settings.epsilon:
        if runs["bad"]:
            return f"{opening} This grid holds no good one, so every one that fits is bad."
        return f"{opening} But nothing fits at all: this grid holds no good one."
    if runs["none"]:
        return f"{opening} For {runs['none']:,}, nothing fits: the truth is off the grid."
    holds = "the truth" if numbers["least_error"] == 0 else "a good one"
    return f"{opening} This grid holds {holds}, which the bound could not have told you."


def show(settings: Settings, result: Result) -> View:
    numbers, run, truth = result.numbers, settings.run - 1, settings.truth
    outcome, demanded = result.outcomes[run], numbers["demanded"]
    fits, learned, color = outcome != NONE, result.learned[run], OUTCOMES[outcome][1]
    examples = rectangles.training_sets(settings.seed).examples(run, settings.n, truth)
    marks = draw.one_hypothesis(learned, truth, color) if fits else draw.misfit(learned, examples)
    title = f"Training set {settings.run:,}"
    verdict = f"true error {exact_percent(result.errors[run])}" if fits else "nothing fits"
    plane = draw.plane_panel(settings, run, int(settings.grid), marks, title, verdict)
    caption = f"{numbers['hypotheses']:,} hypotheses · bound {demanded:,}"
    key = Key("where it is wrong", color, "area") if fits else Key("does not fit", INK, "ring")
    scene = Scene(
        [plane, draw.runs_panel(result.outcomes, run, caption)],
        "One training set and the rectangle learned from it, beside the outcomes of all the runs.",
        [*draw.LEGEND, key],
        stepper=draw.size_stepper(settings.n, demanded),
        buttons=[Button("Meet the bound", {"n": demanded})] if demanded <= MOST_EXAMPLES else [],
    )
    setup = (
        "The learner takes the smallest rectangle on its grid around the yes examples. "
        "The bound only limits the share of pink tiles. Click any tile."
    )
    notes = ["Try another grid, or drag a corner of the truth to move it onto the grid or off it."]
    return View(setup, scene, _finding(settings, numbers), notes)
