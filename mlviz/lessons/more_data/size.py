"""A model of fixed size beside one that grows with the data, with every parameter drawn."""

from dataclasses import dataclass

from mlviz.experiments.data_supply import HIDDEN_UNITS, NAMES, NETWORK_STEPS, Fit, fitted
from mlviz.figures import data_ledgers as draw
from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Key, Panel, Scene, Stepper
from mlviz.figures.theme import MUTED, learner_style
from mlviz.learners.registry import last_step
from mlviz.lessons.lesson import Numbers, View
from mlviz.lessons.more_data.settings import MORE, Settings
from mlviz.lessons.more_data.words import opening
from mlviz.lessons.wording import counted

MADE_OF = {
    "naive-bayes": "Naive Bayes keeps a mean and a variance for each class and feature, and one "
    "class's share.",
    "logistic": "Logistic regression keeps a weight for each feature, and a constant.",
    "neural-net": f"The net keeps the weights of {HIDDEN_UNITS} hidden units and one output, and "
    f"trains for about {NETWORK_STEPS} steps.",
    "tree": "The tree keeps a feature and a threshold for each question, and a class for each leaf.",
    "svm": "The SVM keeps two coordinates and a weight for each support vector, and a constant.",
    "1-nn": "1-NN keeps two coordinates and a class for each example.",
}


@dataclass(frozen=True)
class Result:
    fits: dict[str, Fit]
    # The most parameters that the picture must have room for, as the examples are stepped through.
    room: int
    numbers: Numbers


def run(settings: Settings) -> Result:
    ids = {"fixed": settings.fixed, "growing": settings.growing}
    fits, firsts = (
        {kind: fitted(settings.supply, id, n) for kind, id in ids.items()}
        for n in (settings.more, MORE[0])
    )
    largest = fitted(settings.supply, settings.growing, MORE[-1])
    numbers = {
        "examples": settings.more,
        "parameters": {kind: fit.parameters for kind, fit in fits.items()},
        "accuracy": {kind: fit.accuracy for kind, fit in fits.items()},
        "first_examples": MORE[0],
        "first_parameters": {kind: fit.parameters for kind, fit in firsts.items()},
        "first_accuracy": {kind: fit.accuracy for kind, fit in firsts.items()},
    }
    return Result(fits, max(fit.parameters for fit in [largest, *fits.values()]), numbers)


def _pieces(fit: Fit) -> str:
    learner = last_step(fit.model)
    if fit.id == "tree":
        return counted(int(learner.get_n_leaves()) - 1, "question")
    if fit.id == "svm":
        return counted(len(learner.support_), "support vector")
    return "every example" if fit.id == "1-nn" else "however many examples"


def _story(kind: str, fit: Fit, numbers: Numbers) -> str:
    size, accuracy = numbers["first_parameters"][kind], numbers["first_accuracy"][kind]
    if fit.n == numbers["first_examples"]:
        return f"{opening(fit.id)} starts with {size} parameters and {accuracy:.0%} accuracy."
    change = (
        f"stays at {size}" if size == fit.parameters else f"goes from {size} to {fit.parameters:,}"
    )
    return f"{opening(fit.id)} {change} parameters ({accuracy:.0%} right, now {fit.accuracy:.0%})."


def show(settings: Settings, result: Result) -> View:
    panels = []
    for kind, fit in result.fits.items():
        wall = draw.wall_marks(fit.parameters, result.room, _pieces(fit), learner_style(fit.id)[0])
        panels.append(
            Panel(
                kind,
                NAMES[fit.id],
                draw.WALL_BOX,
                [*draw.fit_marks(fit), *wall],
                caption=f"{kind} size · {fit.accuracy:.0%} right",
                fitted=fit.n,
                chooser=kind,
            )
        )
    finding = " ".join(_story(kind, fit, result.numbers) for kind, fit in result.fits.items())
    legend = [
        *class_legend(settings.supply.plane.class_names),
        Key("one parameter", MUTED, "square"),
    ]
    stepper = Stepper("more", MORE, f"Both get {settings.more:,} examples", seconds=1)
    return View(
        f"A parameter is a number that a learner chooses and keeps. Starting from {MORE[0]} "
        "examples, does a model get more of them as the data grows?",
        Scene(panels, f"Two models and their sizes. {finding}", legend, stepper=stepper, columns=2),
        finding,
        [MADE_OF[fit.id] for fit in result.fits.values()],
    )
