"""The union bound in four steps, beside real hypotheses being knocked out."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.figures.scene import Button, Key, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers, View
from mlviz.lessons.guarantees.compute import rectangles
from mlviz.lessons.guarantees.compute.rectangles import CELLS, RUNS, SIDE, Mask, Whole
from mlviz.lessons.guarantees.compute.sample_bounds import (
    examples_needed,
    ln,
    sharper_examples_needed,
)
from mlviz.lessons.guarantees.draw.rectangles import (
    LEGEND,
    MOST_OUTLINES,
    one_hypothesis,
    outlines,
    plane_panel,
)
from mlviz.lessons.guarantees.draw.survival import Ceiling, census_panel, crossings, survival_panel
from mlviz.lessons.guarantees.settings import PARTS, STAGES, Settings
from mlviz.lessons.guarantees.shared import arrivals, tree_bound
from mlviz.wording import counted, exact_percent, percent

CEILINGS = {
    "one": {"one_bound": Ceiling("(1 − ε)ⁿ", "dash", 0.6)},
    "any": {
        "summed": Ceiling("sum", "dot", 0.85),
        "union_bound": Ceiling("b(1 − ε)ⁿ", "dash", 0.65),
    },
    "solve": {"simple_bound": Ceiling("|H| exp(−εn)", "dash", 0.8)},
}


@dataclass(frozen=True)
class Result:
    examples: tuple[Floats, Mask]
    # For each hypothesis.
    wrong_cells: Whole
    bad: Mask
    standing: Mask
    # The bad hypothesis that is hardest to knock out.
    followed: Whole
    sizes: Floats
    chances: dict[str, Floats]
    numbers: Numbers


def run(settings: Settings) -> Result:
    epsilon, delta, n = settings.epsilon, settings.delta, settings.n
    space, streams = rectangles.space(SIDE), rectangles.streams(settings.seed)
    wrong = rectangles.mistakes(space, settings.truth)
    errors = wrong.sum(axis=1) / CELLS
    ends = rectangles.knocked_out_at(wrong, streams.first[0])
    bad, standing = errors > epsilon, ends > n
    followed = np.where(bad, errors, np.inf).argmin()
    one = np.sort(rectangles.last_knocked_out_at(wrong[[followed]], streams.first))
    last = np.sort(rectangles.last_knocked_out_at(wrong[bad], streams.first))
    levels, counts = np.unique(errors[bad], return_counts=True)
    demanded = examples_needed(ln(len(space)), epsilon, delta)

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
        **tree_bound(settings),
        "hypotheses": len(space),
        "bad": int(bad.sum()),
        "bad_standing": int((bad & standing).sum()),
        "worst_standing": float(errors[standing].max()),
        "followed_error": float(errors[followed]),
        "followed_until": int(ends[followed]),
        **{name: float(values[0]) for name, values in chances(np.array([n])).items()},
        "demanded": demanded,
        "demanded_sharper": sharper_examples_needed(ln(len(space)), epsilon, delta),
        "demanded_by_sum": bisect_left(
            range(demanded), True, key=lambda size: (1 - levels) ** size @ counts <= delta
        ),
        "enough": int(last[RUNS - 1 - math.floor(delta * RUNS)]),
    }
    # The room past the demand is for the ceilings' labels.
    sizes = np.unique(np.geomspace(1, 20 * max(demanded, 100), 250).round())
    examples = streams.examples(0, n, settings.truth)
    return Result(
        examples, wrong.sum(axis=1), bad, standing, space[followed], sizes, chances(sizes), numbers
    )


def _chance(bound: float) -> str:
    if bound >= 1:
        return f"{bound:,.0%}"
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
        marks = one_hypothesis(result.followed, settings.truth, FOCUS if fits else MUTED)
    else:
        left = numbers["bad_standing"]
        caption = f"{left:,} bad left" + (f", {MOST_OUTLINES} drawn" * (left > MOST_OUTLINES))
        marks = [
            outlines(space, result.standing & ~result.bad & (result.wrong_cells > 0), SAMPLE),
            outlines(space, result.standing & result.bad, FOCUS),
        ]
    return plane_panel(
        "One training set", caption, SIDE, settings.truth, settings.corners, result.examples, marks
    )


def _argument(settings: Settings, result: Result) -> Panel:
    stage, numbers = settings.stage, result.numbers
    if stage == "watch":
        return census_panel(result.wrong_cells, result.bad, result.standing, settings.epsilon)
    solved = crossings(settings.delta, result.sizes[-1], numbers["enough"], numbers["demanded"])
    return survival_panel(
        f"Chance that {'it' if stage == 'one' else 'any bad one'} survives",
        result.sizes,
        result.chances["one_measured" if stage == "one" else "any_measured"],
        [(ceiling, result.chances[name]) for name, ceiling in CEILINGS[stage].items()],
        settings.n,
        solved if stage == "solve" else [],
    )


def show(settings: Settings, result: Result) -> View:
    numbers, stages = result.numbers, list(STAGES)
    following = stages[(stages.index(settings.stage) + 1) % len(stages)]
    keys = [Key("good", SAMPLE), Key("bad", FOCUS)]
    if settings.stage == "watch":
        keys.append(Key("knocked out", MUTED, "area"))
    elif settings.stage == "one":
        keys = [Key("where it is wrong", FOCUS, "area")]
    scene = Scene(
        [_plane(settings, result), _argument(settings, result)],
        "Examples and the rectangles that still fit them, beside one step of the argument.",
        [*LEGEND, *keys],
        stepper=arrivals(settings.n, numbers["demanded"]),
        buttons=[Button(f"To step {stages.index(following) + 1}", {"stage": following})],
        columns=2,
    )
    return View(
        _setup(settings, numbers), scene, _finding(settings, numbers), _notes(settings, numbers)
    )
