"""Whether a score of 0.8 comes true eight times in ten."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Key, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.lessons.errors import alarms
from mlviz.lessons.errors.alarms import Alarms
from mlviz.lessons.errors.compute.measures import MOST_LUCK, Reliability
from mlviz.lessons.errors.draw.curves import reliability_panel
from mlviz.lessons.errors.draw.piles import piles_panel
from mlviz.lessons.errors.settings import Settings
from mlviz.wording import counted, decimal, percent

GROUPS = (
    "Examples are grouped by tenths of the score. Whiskers are wide enough for 95% confidence in "
    "all of them together."
)


@dataclass(frozen=True)
class Result:
    alarms: Alarms
    bins: Reliability
    numbers: Numbers


def run(settings: Settings) -> Result | NothingToLearn:
    if isinstance(found := alarms.run(settings), NothingToLearn):
        return found
    bins = Reliability.of(found.scored.scores, found.scored.is_positive)
    gaps, beyond_luck = np.abs(bins.found - bins.promised), bins.luck <= MOST_LUCK
    # The one whose gap weighs most, among those that luck cannot explain if there are any.
    worst = int(np.lexsort((gaps * np.sqrt(bins.counts), beyond_luck))[-1])
    numbers = {
        "group_sizes": bins.counts.tolist(),
        "promised": bins.promised.tolist(),
        "found": bins.found.tolist(),
        "mean_gap": bins.mean_gap,
        "worst_group": worst,
        "miscalibrated": bool(beyond_luck.any()),
    }
    return Result(found, bins, found.numbers | numbers)


def show(settings: Settings, result: Result) -> View:
    found, bins, worst = result.alarms, result.bins, int(result.numbers["worst_group"])
    scene = Scene(
        [piles_panel(found.piles, found.sides), reliability_panel(bins, found.sides, worst)],
        "Two piles of scores, and for each group of scores the share that are positive.",
        [Key("true probabilities", MUTED, "dash"), Key("the group in the text", FOCUS, "ring")],
    )
    count, score = int(bins.counts[worst]), decimal(bins.promised[worst])
    group = (
        f"The ringed group of {counted(count, 'example')} scores {score} on average, and is "
        f"{percent(bins.found[worst])} {found.sides.spoken}."
    )
    verdict = (
        "Luck would hardly explain that gap: these scores are not calibrated."
        if result.numbers["miscalibrated"]
        else "No group is further off than luck could explain."
    )
    setup = f"{alarms.setup(settings, found)} Does a score of 0.8 come true 80% of the time?"
    return View(setup, scene, f"{group} {verdict}", [GROUPS, *found.notes])
