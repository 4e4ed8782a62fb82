"""A learner that wins in the limit, and loses at every practical size."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, View
from mlviz.lessons.guarantees.compute import large_samples as asymptopia
from mlviz.lessons.guarantees.compute.large_samples import SIZES, Race
from mlviz.lessons.guarantees.draw.large_samples import (
    LEGEND,
    LOG10_PRACTICAL,
    answers_panel,
    limit_panel,
)
from mlviz.lessons.guarantees.settings import FEATURES, Settings
from mlviz.lessons.guarantees.shared import tree_bound
from mlviz.wording import percent, roughly

# The axis stays put up to 100 features, so that the overtaking can be seen to move away.
LOG10_FARTHEST = 36


@dataclass(frozen=True)
class Result:
    race: Race
    numbers: Numbers


def run(settings: Settings) -> Result:
    race = asymptopia.race(settings.features, settings.seed)
    numbers = {
        **tree_bound(settings),
        "sizes": list(SIZES),
        "accuracy": {
            "naive-bayes": (race.bayes == race.truth).mean(axis=1).tolist(),
            "table": (race.table == race.truth).mean(axis=1).tolist(),
        },
        "naive_bayes_limit": asymptopia.bayes_limit(),
        "overtakes_log10": asymptopia.log10_overtaking(settings.features),
    }
    return Result(race, numbers)


def _last_scores(numbers: Numbers) -> list[str]:
    return [percent(numbers["accuracy"][id][-1]) for id in ("naive-bayes", "table")]


def _finding(numbers: Numbers) -> str:
    overtakes = numbers["overtakes_log10"]
    bayes, table = _last_scores(numbers)
    verdict = (
        "beyond any practical size" if overtakes > LOG10_PRACTICAL else "which is within reach"
    )
    return (
        f"After {SIZES[-1]:,} examples naive Bayes scores {bayes} and the table {table}. The table "
        f"passes naive Bayes's limit at {roughly(overtakes)} examples, {verdict}."
    )


def show(settings: Settings, result: Result) -> View:
    numbers, features = result.numbers, settings.features
    overtakes, accuracy = numbers["overtakes_log10"], numbers["accuracy"]
    log10_sizes = np.linspace(1, max(LOG10_FARTHEST, 1.19 * overtakes), 700)
    chart = limit_panel(
        accuracy["naive-bayes"],
        accuracy["table"],
        numbers["naive_bayes_limit"],
        log10_sizes,
        asymptopia.table_accuracy(features, log10_sizes),
        overtakes,
        f"With {features} features",
    )
    scene = Scene(
        [chart, answers_panel(result.race, *_last_scores(numbers))],
        "Both learners' accuracy against the number of examples, beside their answers.",
        LEGEND,
        stepper=Stepper("features", FEATURES, f"{features} features", seconds=1),
        columns=2,
    )
    setup = (
        "With endless data a lookup table is guaranteed to be perfect, and naive Bayes is not. "
        "Which would you choose?"
    )
    notes = [
        "The class is (x1 AND x2) OR (x3 AND x4); the other features are coin flips. "
        "Each small square is a test example, placed by those four."
    ]
    return View(setup, scene, _finding(numbers), notes)
