"""Many features tested, a few of them real, with no correction and with two."""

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
from mlviz.lessons.multiple_testing.draw import (
    VERDICT_LEGEND,
    cutoff_keys,
    ranking_panel,
    verdicts_panel,
)
from mlviz.lessons.multiple_testing.settings import HYPOTHESIS_COUNTS, Settings
from mlviz.wording import counted, listed, percent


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
        f"The same features, as judged with no correction and with two. {finding}",
        VERDICT_LEGEND[:3],
        stepper=Stepper("hypotheses", HYPOTHESIS_COUNTS, caption, seconds=1),
        buttons=[new_sample(settings)],
    )
    setup = (
        "Each mark is a feature, tested for a link to the class. Press play to test more of them."
    )
    return View(setup, scene, finding, _notes(settings))


def show_ranking(settings: Settings, result: Result) -> View:
    id, ranks = settings.correction, np.arange(1.0, settings.hypotheses + 1)
    cutoffs = {each: c.cutoffs(ranks, settings.alpha) for each, c in CORRECTIONS.items()}
    finding = _judged(id, result.numbers)
    scene = Scene(
        [ranking_panel(result.p_values, result.verdicts[id], cutoffs, id)],
        f"The p-values in order, and the line that each rule draws. {finding}",
        [*VERDICT_LEGEND, *cutoff_keys(id).values()],
        buttons=[new_sample(settings)],
    )
    setup = (
        "Features are ranked by p-value. The last one under the solid line passes, "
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
    """Both kinds of error for all three, since each rule trades one kind for the other."""
    false, misses, real = numbers["false_discoveries"], numbers["misses"], numbers["real"]
    if not real:
        return f"Nothing is real. Uncorrected tests pass {_by_rule(false, 'feature')}."
    if real == numbers["hypotheses"]:
        return f"All {real} are real. Uncorrected tests miss {_by_rule(misses, 'feature')}."
    return (
        f"Uncorrected tests pass {_by_rule(false, 'irrelevant feature')}. They miss "
        f"{listed(map(str, misses.values()))} of {counted(real, 'real feature')}."
    )


def _by_rule(counts: dict[str, int], noun: str) -> str:
    return (
        f"{counted(counts['none'], noun)}, Bonferroni {counts['bonferroni']:,} and "
        f"Benjamini-Hochberg {counts['benjamini-hochberg']:,}"
    )


def _passed(passed: int, false: int) -> str:
    if not passed:
        return "no feature at all"
    if passed == 1:
        return f"1 feature, and it is {'irrelevant' if false else 'real'}"
    if 0 < false < passed:
        return f"{passed:,} features, {false:,} of them irrelevant ({percent(false / passed)})"
    return f"{passed:,} features, all of them {'irrelevant' if false else 'real'}"


def _judged(id: str, numbers: Numbers) -> str:
    who = "Uncorrected testing" if id == "none" else CORRECTIONS[id].name
    did = f"{who} passes {_passed(numbers['discoveries'][id], numbers['false_discoveries'][id])}."
    real, missed = numbers["real"], numbers["misses"][id]
    if real == 1:
        return f"{did} It {'misses' if missed else 'finds'} the only real one."
    return f"{did} It misses {missed or 'none'} of the {real} real ones." if real else did
