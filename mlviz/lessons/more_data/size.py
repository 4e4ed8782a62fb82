"""A model of fixed size beside one that grows with the data, with every parameter drawn."""

from dataclasses import dataclass

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import MUTED, learner_style
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.geometry.lattice import Regions
from mlviz.lessons.more_data.compute.data_supply import (
    HIDDEN_UNITS,
    NETWORK_STEPS,
    STEPS,
    Fit,
    fitted_at_every_step,
    unavoidable_mistakes,
)
from mlviz.lessons.more_data.draw import fits as draw
from mlviz.lessons.more_data.settings import Settings
from mlviz.lessons.more_data.words import LUCKY, opening
from mlviz.wording import as_shown, percent

MADE_OF = {
    "naive-bayes": "Naive Bayes keeps 4 means, 4 spreads and 1 class share.",
    "logistic": "Logistic regression keeps 2 weights and a constant.",
    "neural-net": f"The net keeps the weights of {HIDDEN_UNITS + 1} units, after at most "
    f"{NETWORK_STEPS} steps of training.",
    "tree": "The tree keeps 2 numbers for each question, and 1 for each leaf.",
    "svm": "The SVM keeps 3 numbers for each support vector, and a constant.",
    "1-nn": "1-NN keeps 3 numbers for each example: x, y and its class.",
}
HEADINGS = {"fixed": "fixed size", "growing": "can grow with the data"}


@dataclass(frozen=True)
class Result:
    fits: dict[str, Fit]
    regions: dict[str, Regions]
    numbers: Numbers


def run(settings: Settings) -> Result:
    supply, ids = settings.supply, {"fixed": settings.fixed, "growing": settings.growing}
    by_size = {kind: fitted_at_every_step(supply, id) for kind, id in ids.items()}
    fits = {kind: own[STEPS.index(settings.more)] for kind, own in by_size.items()}
    tests = len(supply.plane.test_classes)
    numbers = {
        "examples": settings.more,
        "test_examples": tests,
        "parameters": {kind: fit.parameters for kind, fit in fits.items()},
        "accuracy": {kind: fit.accuracy for kind, fit in fits.items()},
        "best_accuracy": 1 - unavoidable_mistakes(supply) / tests,
        "sizes": list(STEPS),
        "parameters_by_size": {k: [fit.parameters for fit in own] for k, own in by_size.items()},
        "accuracy_by_size": {k: [fit.accuracy for fit in own] for k, own in by_size.items()},
    }
    return Result(fits, {kind: fit.regions for kind, fit in fits.items()}, numbers)


def _sentence(kind: str, fit: Fit, numbers: Numbers) -> str:
    first, *later = numbers["parameters_by_size"][kind][: STEPS.index(fit.n) + 1]
    if not later:
        size = f"starts with {first} parameters"
    elif set(later) == {first}:
        size = f"stays at {first} parameters"
    elif first == fit.parameters:
        size = f"is back at the {first} parameters that it started with"
    else:
        change = "grows" if fit.parameters > first else "shrinks"
        size = f"{change} from {first} to {fit.parameters:,} parameters"
    return f"{opening(fit.id)} {size}, and gets {percent(fit.accuracy)} right."


def _notes(result: Result) -> list[str]:
    numbers, best = result.numbers, result.numbers["best_accuracy"]
    notes = [MADE_OF[fit.id] for fit in result.fits.values()]
    notes.append(
        f"Both start from {STEPS[0]} examples. Accuracy is on {numbers['test_examples']:,} test "
        f"examples, of which the true frontier gets {percent(best)} right."
    )
    if as_shown(max(map(max, numbers["accuracy_by_size"].values()))) > as_shown(best):
        notes.append(LUCKY)
    return notes


def show(settings: Settings, result: Result) -> View:
    numbers, panels = result.numbers, []
    # One size of square for both models and every step.
    room = max(map(max, numbers["parameters_by_size"].values()))
    for kind, fit in result.fits.items():
        color = learner_style(fit.id)[0]
        scores = dict(zip(STEPS, map(percent, numbers["accuracy_by_size"][kind]), strict=True))
        marks = [
            *draw.fit_marks(fit, result.regions[kind]),
            *draw.parameter_marks(fit.parameters, room, color),
            *draw.score_marks(scores, fit.n),
        ]
        panels.append(draw.fit_panel(kind, fit, draw.SIZE_BOX, marks, HEADINGS[kind]))
    finding = " ".join(_sentence(kind, fit, numbers) for kind, fit in result.fits.items())
    legend = [
        *class_legend(settings.supply.plane.class_names),
        Key("one parameter", MUTED, "square"),
    ]
    stepper = Stepper("more", STEPS, f"Both get {settings.more:,} examples", seconds=1)
    description, buttons = f"Two models and their sizes. {finding}", [new_sample(settings)]
    scene = Scene(panels, description, legend, stepper=stepper, buttons=buttons)
    return View(
        "A parameter is a number that a learner chooses and keeps. "
        "Feed both learners more examples, and watch their sizes.",
        scene,
        finding,
        _notes(result),
    )
