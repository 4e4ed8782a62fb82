"""One test sequence labeled in both ways, and their accuracy at each dependence."""

from mlviz.experiments.pool import stepwise
from mlviz.figures.bars import Bar, bar_panel
from mlviz.figures.planes import class_legend
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, percent_scale
from mlviz.figures.scene import Button, Key, Scene, Stepper
from mlviz.figures.theme import INK, MUTED, TEST
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.sequences import draw
from mlviz.lessons.sequences.compute import trials
from mlviz.lessons.sequences.compute.recordings import LENGTH
from mlviz.lessons.sequences.compute.trials import Contest, contest
from mlviz.lessons.sequences.settings import DEPENDENCES, Settings
from mlviz.wording import as_shown, percent

COLORS = {"alone": MUTED, "crf": TEST}
NOTE = (
    f"Both learned from {trials.TRAINING} sequences of {LENGTH} positions, and are tested on "
    f"{trials.TEST} others. One position alone is labeled by logistic regression."
)


def another(settings: Settings) -> Button:
    return Button("Another sequence", {"sequence": settings.sequence % trials.TEST + 1})


def _numbers(held: Contest) -> Numbers:
    accuracy = held.accuracy
    return {
        "accuracy": accuracy,
        "gain": accuracy["crf"] - accuracy["alone"],
        "bonus": held.crf.bonus,
    }


def run(settings: Settings) -> Result[Contest]:
    held = contest(settings.dependence, settings.noise, settings.seed)
    return Result(held, _numbers(held))


def show(settings: Settings, result: Result[Contest]) -> View:
    held, row = result.value, settings.sequence - 1
    answers = {id: said[row] for id, said in held.answers.items()}
    bars = [
        Bar(draw.NAMES[id], share, percent(share), COLORS[id], track=1)
        for id, share in held.accuracy.items()
    ]
    scene = Scene(
        [
            draw.sequence_panel(held.test.readings[row], held.test.labels[row], answers),
            bar_panel("accuracy", "Accuracy on all test sequences", bars, 1, 1.5),
        ],
        "A sequence of readings, its true labels, and how two learners label it.",
        [*class_legend(draw.LABELS), Key("wrong", INK, "x")],
        buttons=[another(settings)],
        columns=1,
        lead=0.7,
    )
    setup = (
        "Readings run high for B and low for A. A conditional random field, or CRF, labels them "
        "all at once."
    )
    return View(setup, scene, _finding(result.numbers), [NOTE])


def _finding(numbers: Numbers) -> str:
    alone, crf = numbers["accuracy"].values()
    told = (
        f"Each position alone gets {percent(alone)} of the test labels right, and the CRF "
        f"{percent(crf)}"
    )
    if as_shown(crf) - as_shown(alone) > 0.015:
        return f"{told}: a position's neighbors help to tell what it is."
    return f"{told}: here the neighbors add little or nothing."


def run_gain(settings: Settings) -> Result[None]:
    dependences = sorted({*DEPENDENCES, settings.dependence})
    along = stepwise(
        (contest(each, settings.noise, settings.seed) for each in dependences), len(dependences)
    )
    curves = {id: [each.accuracy[id] for each in along] for id in draw.NAMES}
    now = _numbers(along[dependences.index(settings.dependence)])
    return Result(None, now | {"dependences": dependences, "accuracies": curves})


def show_gain(settings: Settings, result: Result[None]) -> View:
    numbers = result.numbers
    xs, curves = numbers["dependences"], numbers["accuracies"]
    plot = Plot(Scale("Dependence", 0, 1), percent_scale("Accuracy on the test sequences", 0.5))
    plot.band(xs, curves["alone"], curves["crf"], TEST)
    plot.upright(settings.dependence)
    shapes = {"alone": "square", "crf": "circle"}
    for id, curve in curves.items():
        plot.series(xs, curve, COLORS[id], shapes[id])
    scene = Scene(
        [plot.panel("gain", "")],
        "The accuracy of both learners, as labels depend more on the one before.",
        [Key(name, COLORS[id], shapes[id]) for id, name in draw.NAMES.items()],
        stepper=Stepper("dependence", DEPENDENCES, f"dependence {settings.dependence:g}"),
        buttons=[new_sample(settings)],
    )
    setup = (
        "Dependence is the chance that a label is copied from the one before. Otherwise a coin "
        "decides."
    )
    return View(setup, scene, _finding(numbers), [NOTE])
