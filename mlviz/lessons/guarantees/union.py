"""The union bound in four steps, beside real hypotheses being knocked out."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.figures.plot import Plot
from mlviz.figures.scene import Button, Key, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Bits, Ints
from mlviz.lessons.guarantees.compute import rectangles
from mlviz.lessons.guarantees.compute import sample_bounds as bounds
from mlviz.lessons.guarantees.compute.rectangles import CELLS, RUNS, SIDE
from mlviz.lessons.guarantees.draw import rectangles as draw
from mlviz.lessons.guarantees.draw.survival import error_histogram, mark_crossings, survival_chart
from mlviz.lessons.guarantees.settings import PARTS, STAGES, Settings
from mlviz.wording import counted, exact_percent, percent

BOUNDS_SHOWN = {"one": ["one_bound"], "any": ["summed", "union_bound"], "solve": ["simple_bound"]}


@dataclass(frozen=True)
class Result:
    # For each hypothesis.
    errors: Floats
    bad: Bits
    standing: Bits
    # The bad hypothesis that is hardest to knock out.
    followed: Ints
    sizes: Floats
    chances: dict[str, Floats]
    numbers: Numbers


def run(settings: Settings) -> Result:
    epsilon, delta, n = settings.epsilon, settings.delta, settings.n
    space, first = rectangles.space(SIDE), rectangles.training_sets(settings.seed).first
    wrong = rectangles.mistakes(space, settings.truth)
    errors = wrong.sum(axis=1) / CELLS
    ends = rectangles.knocked_out_at(wrong, first[0])
    bad, standing = errors > epsilon, ends > n
    followed = np.where(bad, errors, np.inf).argmin()
    one = np.sort(rectangles.last_knocked_out_at(wrong[[followed]], first))
    last = np.sort(rectangles.last_knocked_out_at(wrong[bad], first))
    levels, counts = np.unique(errors[bad], return_counts=True)
    ln_size = bounds.ln(len(space))
    demanded = bounds.examples_needed(ln_size, epsilon, delta)

    def chances(sizes: Floats) -> dict[str, Floats]:
        return {
            "one_measured": (RUNS - np.searchsorted(one, sizes, "right")) / RUNS,
            "any_measured": (RUNS - np.searchsorted(last, sizes, "right")) / RUNS,
            "one_bound": (1 - epsilon) ** sizes,
            "summed": (1 - levels) ** sizes[:, None] @ counts,
            "union_bound": bad.sum() * (1 - epsilon) ** sizes,
            "simple_bound": len(space) * np.exp(-epsilon * sizes),
        }

    numbers = {
        "examples_needed": settings.tree_demand,
        "hypotheses": len(space),
        "bad": int(bad.sum()),
        "bad_standing": int((bad & standing).sum()),
        "worst_standing": float(errors[standing].max()),
        "followed_error": float(errors[followed]),
        "followed_until": int(ends[followed]),
        **{name: float(values[0]) for name, values in chances(np.array([n])).items()},
        "demanded": demanded,
        "demanded_sharper": bounds.sharper_examples_needed(ln_size, epsilon, delta),
        "demanded_by_sum": bisect_left(
            range(demanded), True, key=lambda size: (1 - levels) ** size @ counts <= delta
        ),
        "enough": int(last[RUNS - 1 - math.floor(delta * RUNS)]),
    }
    # The room past the demand is for the bounds' labels.
    sizes = np.unique(np.geomspace(1, 20 * max(demanded, 100), 250).round())
    return Result(errors, bad, standing, space[followed], sizes, chances(sizes), numbers)


def _chance(bound: float) -> str:
    return percent(bound) if bound >= 0.001 else "under 0.1%"


def _setup(settings: Settings, numbers: Numbers) -> str:
    return {
        "watch": "Each rectangle on the grid is a hypothesis. It is bad if it gets over "
        f"ε = {exact_percent(settings.epsilon)} of the square wrong. Press play, or drag a corner.",
        "one": "Follow one bad hypothesis. Each of the n examples has a chance above ε of landing "
        "where it is wrong.",
        "any": f"The union bound: the chance that any of the b = {numbers['bad']:,} bad hypotheses "
        "survives is at most the sum of their chances.",
        "solve": f"You cannot know b, so count all |H| = {numbers['hypotheses']:,} hypotheses. "
        "Then ask when the bound comes down to the risk δ.",
    }[settings.stage]


def _finding(settings: Settings, numbers: Numbers) -> str:
    examples, sets = counted(settings.n, "example"), f"of {RUNS:,} training sets"
    if settings.stage == "watch":
        if not (left := numbers["bad_standing"]):
            return (
                f"After {examples}, all {numbers['bad']:,} bad hypotheses are knocked out. "
                "Any that still fits is good."
            )
        return (
            f"After {examples}, {left:,} of the {numbers['bad']:,} bad hypotheses still "
            f"{'fits' if left == 1 else 'fit'}. A learner could pick one that is "
            f"{exact_percent(numbers['worst_standing'])} wrong."
        )
    if settings.stage == "one":
        return (
            f"This one is {exact_percent(numbers['followed_error'])} wrong, and survives "
            f"{examples} in {percent(numbers['one_measured'])} {sets}. "
            f"No bad one has a chance above {percent(max(numbers['one_bound'], 0.001))}."
        )
    if settings.stage == "any":
        return (
            f"A bad hypothesis survives {examples} in {percent(numbers['any_measured'])} {sets}. "
            f"Their exact chances add up to {_chance(numbers['summed'])}, and their bounds to "
            f"{_chance(numbers['union_bound'])}."
        )
    allowed = math.floor(settings.delta * RUNS)
    return (
        f"The bound demands (ln |H| + ln 1/δ) / ε = {numbers['demanded']:,} examples. In fact "
        f"{numbers['enough']:,} knocked out every bad hypothesis in "
        f"{f'at least {RUNS - allowed}' if allowed else 'all'} {sets}."
    )


def _notes(settings: Settings, numbers: Numbers) -> list[str]:
    notes = {
        "watch": "Outlines are nudged a little off the grid, so that they do not hide each other.",
        "one": "Of all the bad hypotheses, this one is the hardest to knock out.",
        "any": f"The sum comes down to δ at {numbers['demanded_by_sum']:,} examples. The dashed "
        "curve is later, because it treats every bad hypothesis as only just bad.",
        "solve": f"Solving |H|(1 − ε)ⁿ ≤ δ exactly gives {numbers['demanded_sharper']:,}. The "
        "simple form is never smaller, though Domingos's paper prints this the wrong way round.",
    }
    trees = (
        f"For trees of {counted(settings.depth, 'level')} on "
        f"{counted(settings.features, 'feature')}, this argument demands "
        f"{numbers['examples_needed']:,} examples: see “{PARTS['demand']}”."
    )
    return [notes[settings.stage], trees]


def _plane(settings: Settings, result: Result) -> Panel:
    numbers, space = result.numbers, rectangles.space(SIDE)
    marks: list[Mark]
    if settings.stage == "one":
        until = numbers["followed_until"]
        fits = settings.n < until
        caption = "it still fits" if fits else f"example {until:,} knocked it out"
        marks = draw.one_hypothesis(result.followed, settings.truth, FOCUS if fits else MUTED)
    else:
        left = numbers["bad_standing"]
        caption = f"{left:,} bad left" + f", {draw.MOST_OUTLINES} drawn" * (
            left > draw.MOST_OUTLINES
        )
        marks = [
            draw.outlines(space, result.standing & ~result.bad & (result.errors > 0), SAMPLE),
            draw.outlines(space, result.standing & result.bad, FOCUS),
        ]
    return draw.plane_panel(settings, 0, SIDE, marks, "One training set", caption)


def _argument(settings: Settings, result: Result) -> Plot:
    stage, numbers = settings.stage, result.numbers
    if stage == "watch":
        return error_histogram(result.errors, result.bad, result.standing, settings.epsilon)
    plot = survival_chart(
        f"Chance that {'it' if stage == 'one' else 'any bad one'} survives",
        result.sizes,
        result.chances["one_measured" if stage == "one" else "any_measured"],
        {name: result.chances[name] for name in BOUNDS_SHOWN[stage]},
        settings.n,
    )
    if stage == "solve":
        mark_crossings(plot, settings.delta, numbers["enough"], numbers["demanded"])
    return plot


def show(settings: Settings, result: Result) -> View:
    numbers, stages = result.numbers, list(STAGES)
    following = stages[(stages.index(settings.stage) + 1) % len(stages)]
    keys = [Key("good", SAMPLE), Key("bad", FOCUS)]
    if settings.stage == "watch":
        keys.append(Key("knocked out", MUTED, "area"))
    elif settings.stage == "one":
        keys = [Key("where it is wrong", FOCUS, "area")]
    argument = _argument(settings, result).panel("argument", "", chooser="stage")
    scene = Scene(
        [_plane(settings, result), argument],
        "Examples and the rectangles that still fit them, beside one step of the argument.",
        [*draw.LEGEND, *keys],
        stepper=draw.size_stepper(settings.n, numbers["demanded"]),
        buttons=[Button(f"To step {stages.index(following) + 1}", {"stage": following})],
    )
    return View(
        _setup(settings, numbers), scene, _finding(settings, numbers), _notes(settings, numbers)
    )
