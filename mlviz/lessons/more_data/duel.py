"""Two ways to improve on a simple learner: give it more examples, or swap it for a clever one."""

from dataclasses import dataclass

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import FOCUS
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.geometry.lattice import Regions
from mlviz.lessons.more_data.compute.data_supply import (
    FOLDS,
    STEPS,
    Fit,
    fitted,
    too_close_to_call,
    true_regions,
    unavoidable_mistakes,
)
from mlviz.lessons.more_data.draw import fits as draw
from mlviz.lessons.more_data.settings import Settings
from mlviz.lessons.more_data.words import IN_A_SENTENCE, opening
from mlviz.wording import counted

CLEVERNESS = {
    "tuned-svm": f"The SVM tunes its two knobs by {FOLDS}-fold cross-validation.",
    "forest": "The random forest lets many trees vote.",
}


@dataclass(frozen=True)
class Result:
    fits: dict[str, Fit]
    regions: dict[str, Regions]
    truth: Regions
    numbers: Numbers


def _winner(more: Fit, clever: Fit) -> str:
    if too_close_to_call(more.wrong, clever.wrong):
        return "neither"
    return "more" if more.mistakes < clever.mistakes else "clever"


def run(settings: Settings) -> Result:
    supply = settings.supply
    fits = {
        "start": fitted(supply, settings.simple, settings.n),
        "more": fitted(supply, settings.simple, settings.more),
        "clever": fitted(supply, settings.clever, settings.n),
    }
    numbers = {
        "test_examples": len(supply.plane.test_classes),
        "unavoidable_mistakes": unavoidable_mistakes(supply),
        "examples": {way: fit.n for way, fit in fits.items()},
        "mistakes": {way: fit.mistakes for way, fit in fits.items()},
        "winner": _winner(fits["more"], fits["clever"]),
    }
    regions = {way: fits[way].regions for way in ("more", "clever")}
    return Result(fits, regions, true_regions(supply), numbers)


def _finding(more: Fit, clever: Fit, winner: str) -> str:
    verdict = {
        "neither": "Too close to call",
        "clever": "The clever learner wins",
        "more": "More data wins" if more.n > clever.n else "The simple learner wins as it is",
    }[winner]
    return (
        f"{verdict}: {IN_A_SENTENCE[more.id]} makes {counted(more.mistakes, 'mistake')} with "
        f"{more.n:,} examples, and {IN_A_SENTENCE[clever.id]} makes {clever.mistakes} with "
        f"{clever.n}."
    )


def show(settings: Settings, result: Result) -> View:
    fits, numbers = result.fits, result.numbers
    start, floor = fits["start"], numbers["unavoidable_mistakes"]
    longest = max(floor, *numbers["mistakes"].values())
    panels = []
    for way, chooser in ("more", "simple"), ("clever", "clever"):
        fit = fits[way]
        marks = [
            *draw.wrong_side_marks(fit, result.regions[way], result.truth),
            *draw.mistake_bars(start, fit, floor, longest),
        ]
        caption = f"{chooser}, with {fit.n:,} examples"
        panels.append(draw.fit_panel(chooser, fit, draw.MISTAKES_BOX, marks, caption))
    finding = _finding(fits["more"], fits["clever"], numbers["winner"])
    legend = [
        *class_legend(settings.supply.plane.class_names),
        Key("wrong side of the true frontier", FOCUS, "area"),
    ]
    stepper = Stepper(
        "more", STEPS, f"The simple learner gets {settings.more:,} examples", seconds=1
    )
    description, buttons = f"Two frontiers. {finding}", [new_sample(settings)]
    scene = Scene(panels, description, legend, stepper=stepper, buttons=buttons)
    return View(
        f"{opening(start.id)} starts with {start.n} examples. "
        "To make fewer mistakes, do you gather more of them, or get a cleverer learner?",
        scene,
        finding,
        [
            f"Mistakes are counted on the same {numbers['test_examples']:,} test examples.",
            CLEVERNESS[settings.clever],
        ],
    )
