"""Many features tested, a few of them real, under each of three corrections."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.lessons.multiple_testing.compute import (
    CORRECTIONS,
    EXAMPLES_PER_CLASS,
    Verdicts,
    feature_p_values,
)
from mlviz.lessons.multiple_testing.draw import VERDICT_LEGEND, ranking_panel, verdicts_panel
from mlviz.lessons.multiple_testing.settings import HYPOTHESIS_COUNTS, Settings
from mlviz.wording import counted, percent


@dataclass(frozen=True)
class Result:
    p_values: Floats
    verdicts: dict[str, Verdicts]
    numbers: Numbers


def run(settings: Settings) -> Result:
    real = min(settings.real, settings.hypotheses)
    p_values = feature_p_values(settings.hypotheses, real, settings.effect, settings.seed)
    is_real = np.arange(settings.hypotheses) < real
    verdicts = {
        id: Verdicts(correction.discoveries(p_values, settings.alpha), is_real)
        for id, correction in CORRECTIONS.items()
    }
    numbers: Numbers = {
        "hypotheses": settings.hypotheses,
        "real": real,
        "discoveries": {id: int(v.passed.sum()) for id, v in verdicts.items()},
        "false_discoveries": {id: int(v.false.sum()) for id, v in verdicts.items()},
        "misses": {id: int(v.missed.sum()) for id, v in verdicts.items()},
    }
    return Result(p_values, verdicts, numbers)


def show_verdicts(settings: Settings, result: Result) -> View:
    finding = _compared(result.numbers)
    caption = f"{counted(settings.hypotheses, 'feature')} tested"
    scene = Scene(
        [verdicts_panel(id, CORRECTIONS[id].name, v) for id, v in result.verdicts.items()],
        f"The same features, as judged under three corrections. {finding}",
        VERDICT_LEGEND[:3],
        stepper=Stepper("hypotheses", HYPOTHESIS_COUNTS, caption, seconds=1),
        buttons=[new_sample(settings)],
    )
    play = "hide what is real among" if settings.real else "test"
    setup = (
        "Each mark is a feature, tested for a link to the class. "
        f"Press play to {play} more and more."
    )
    return View(setup, scene, finding, _notes(settings))


def show_ranking(settings: Settings, result: Result) -> View:
    id, ranks = settings.correction, np.arange(1.0, settings.hypotheses + 1)
    cutoffs = {c.name: c.cutoffs(ranks, settings.alpha) for c in CORRECTIONS.values()}
    finding = _judged(id, result.numbers)
    scene = Scene(
        [ranking_panel(result.p_values, result.verdicts[id], cutoffs, CORRECTIONS[id].name)],
        f"The p-values in order, and the line that each correction draws. {finding}",
        VERDICT_LEGEND,
        buttons=[new_sample(settings)],
    )
    setup = (
        "Features are ranked by p-value. The last one under the line passes, "
        "with all before it. Slide α to move the lines."
    )
    return View(setup, scene, finding, _notes(settings))


def _notes(settings: Settings) -> list[str]:
    notes = [
        f"Each p-value is from a t-test, which compares a feature's mean in two classes of "
        f"{EXAMPLES_PER_CLASS} examples. The tests are not told which features are real."
    ]
    if settings.real > settings.hypotheses:
        notes.append(f"Of the {settings.real} real features, {settings.hypotheses} are tested.")
    return notes


def _compared(numbers: Numbers) -> str:
    false, misses = numbers["false_discoveries"], numbers["misses"]
    if not numbers["real"]:
        return (
            f"Nothing is real. Uncorrected tests pass {counted(false['none'], 'feature')}, "
            f"Bonferroni {false['bonferroni']:,} and Benjamini-Hochberg "
            f"{false['benjamini-hochberg']:,}."
        )
    return (
        f"Uncorrected tests pass {false['none']:,} by luck. Bonferroni misses "
        f"{misses['bonferroni']} of {numbers['real']} real. Benjamini-Hochberg misses "
        f"{misses['benjamini-hochberg']}, with {false['benjamini-hochberg']:,} false."
    )


def _judged(id: str, numbers: Numbers) -> str:
    passed, false = numbers["discoveries"][id], numbers["false_discoveries"][id]
    real = numbers["real"]
    who = "Uncorrected testing" if id == "none" else CORRECTIONS[id].name
    missed = f" It misses {numbers['misses'][id]} of {real} real." if real else ""
    if not passed:
        return f"{who} passes no feature at all.{missed}"
    if passed == 1:
        return f"{who} passes 1 feature, and it is {'false' if false else 'real'}.{missed}"
    share = (
        f"{false:,} of them false ({percent(false / passed)})" if false else "none of them false"
    )
    return f"{who} passes {passed:,} features, {share}.{missed}"
