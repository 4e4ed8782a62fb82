"""Two ways to improve on a simple learner: give it more examples, or swap it for a clever one."""

from dataclasses import dataclass

from mlviz.experiments.data_supply import (
    FOLDS,
    NAMES,
    Fit,
    fitted,
    true_regions,
    unavoidable_mistakes,
)
from mlviz.figures import data_ledgers as draw
from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Key, Panel, Scene, Stepper
from mlviz.figures.theme import FOCUS, INK
from mlviz.geometry.lattice import Regions
from mlviz.lessons.lesson import Numbers, View
from mlviz.lessons.more_data.settings import MORE, Settings
from mlviz.lessons.more_data.words import IN_A_SENTENCE, opening

CLEVERNESS = {
    "tuned-svm": f"The SVM tunes its two knobs by {FOLDS}-fold cross-validation.",
    "forest": "The random forest lets many trees vote.",
}


@dataclass(frozen=True)
class Result:
    fits: dict[str, Fit]
    truth: Regions
    numbers: Numbers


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
        "accuracy": {way: fit.accuracy for way, fit in fits.items()},
    }
    return Result(fits, true_regions(supply), numbers)


def _finding(start: Fit, more: Fit, clever: Fit) -> str:
    gap = clever.mistakes - more.mistakes
    # Roughly what another test set could change, counting mistakes as rare events.
    if gap**2 <= more.mistakes + clever.mistakes:
        verdict = "Too close to call"
    elif gap < 0:
        verdict = "The clever learner wins"
    else:
        verdict = "More data wins" if more.n > start.n else "The simple learner wins as it is"
    return (
        f"{verdict}: {IN_A_SENTENCE[more.id]} makes {more.mistakes} mistakes with {more.n:,} "
        f"examples, and {IN_A_SENTENCE[clever.id]} makes {clever.mistakes} with {clever.n}."
    )


def show(settings: Settings, result: Result) -> View:
    fits, numbers = result.fits, result.numbers
    start, floor = fits["start"], numbers["unavoidable_mistakes"]
    longest = max(floor, *numbers["mistakes"].values())
    panels = []
    for way, chooser in ("more", "simple"), ("clever", "clever"):
        fit = fits[way]
        bars = [
            (f"{when}: {NAMES[each.id]}, {each.n:,} examples", each.mistakes)
            for when, each in (("Mistakes before", start), ("Mistakes now", fit))
        ]
        marks = [
            *draw.fit_marks(fit, [draw.wrong_ground(fit, result.truth)]),
            *draw.mistake_bars(bars, floor, longest),
        ]
        caption = f"{chooser}, with {fit.n:,} examples"
        panels.append(
            Panel(
                chooser,
                NAMES[fit.id],
                draw.MISTAKES_BOX,
                marks,
                caption=caption,
                fitted=fit.n,
                chooser=chooser,
            )
        )
    finding = _finding(start, fits["more"], fits["clever"])
    legend = [
        *class_legend(start.plane.class_names),
        Key("wrong side of the true frontier", FOCUS, "area"),
        Key("the true frontier's own mistakes", INK),
    ]
    stepper = Stepper("more", MORE, f"Gather {settings.more:,} examples", seconds=1)
    return View(
        f"{opening(start.id)} has {start.n} examples and makes too many mistakes. "
        "Gather more (left), or switch to a cleverer learner (right)?",
        Scene(panels, f"Two frontiers. {finding}", legend, stepper=stepper, columns=2),
        finding,
        [
            f"Mistakes are counted on the same {numbers['test_examples']:,} test examples. "
            f"Because of noise, even the true frontier makes {floor}.",
            CLEVERNESS[settings.clever],
        ],
    )
