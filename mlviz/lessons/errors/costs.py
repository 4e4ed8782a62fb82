"""A price on each kind of mistake, and the threshold that costs least."""

from dataclasses import replace

from mlviz.figures.scene import Button, Key, Scene
from mlviz.figures.theme import INK, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.lessons.errors import alarms
from mlviz.lessons.errors.alarms import Alarms
from mlviz.lessons.errors.draw.curves import cost_panel
from mlviz.lessons.errors.draw.piles import piles_panel
from mlviz.lessons.errors.settings import Settings
from mlviz.wording import counted, figure


def run(settings: Settings) -> Alarms | NothingToLearn:
    if isinstance(result := alarms.run(settings), NothingToLearn):
        return result
    piles, miss = result.piles, settings.miss
    best = piles.cheapest(miss)
    priced = {
        "cost": float(piles.costs(settings.threshold, miss)),
        "best_threshold": best,
        "best_cost": float(piles.costs(best, miss)),
        "best_accuracy": piles.confusion(best).accuracy,
        "calibrated_threshold": 1 / (1 + miss),
    }
    return replace(result, numbers=result.numbers | priced)


def show(settings: Settings, result: Alarms) -> View:
    numbers = result.numbers
    scene = Scene(
        [
            piles_panel(result.piles, result.sides, settings.threshold),
            cost_panel(result.piles, settings.miss, settings.threshold, numbers),
        ],
        "Two piles of scores cut by a threshold, and the cost of its mistakes at every threshold.",
        [
            Key("cheapest here", INK, "star"),
            Key("cheapest in the long run, if the scores are probabilities", MUTED, "dot"),
        ],
        buttons=[Button("Go to the cheapest", {"threshold": numbers["best_threshold"]})],
    )
    setup = (
        f"A false alarm costs 1, and each {result.sides.spoken} that is missed costs "
        f"{settings.miss:g}. Drag the threshold."
    )
    picked = "The cheapest threshold is picked on these same examples, so its cost is optimistic."
    return View(setup, scene, _finding(settings, numbers), [picked, *result.notes])


def _finding(settings: Settings, numbers: Numbers) -> str:
    counts, (cost, least) = numbers["confusion"], (numbers[key] for key in ("cost", "best_cost"))
    bill = (
        f"At {settings.threshold:g}, {counted(counts['fn'], 'miss', 'misses')} and "
        f"{counted(counts['fp'], 'false alarm')} cost {figure(cost, 9)}."
    )
    if cost <= least:
        return f"{bill} No threshold on the chart costs less."
    cheapest = f"{bill} At {numbers['best_threshold']:g} the cost would be {figure(least, 9)}"
    if numbers["best_accuracy"] < numbers["accuracy"]:
        return f"{cheapest}, though there would be more mistakes in all."
    return f"{cheapest}."
