"""The union bound in four steps, beside real hypotheses being knocked out."""

import math
from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.experiments import rectangles
from mlviz.experiments.rectangles import CELLS, RUNS, SIDE, Mask, Whole
from mlviz.experiments.sample_bounds import examples_needed, ln, sharper_examples_needed
from mlviz.figures.magnitudes import share
from mlviz.figures.rectangles import LEGEND, MOST_OUTLINES, one_hypothesis, outlines, plane_panel
from mlviz.figures.scene import Button, Key, Mark, Panel, Scene
from mlviz.figures.survival import crossings, survival_panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.lessons.guarantees.settings import STAGES, Settings
from mlviz.lessons.guarantees.shared import arrivals, tree_bound
from mlviz.lessons.lesson import Numbers, View, percent
from mlviz.lessons.wording import counted


@dataclass(frozen=True)
class Result:
    examples: tuple[Floats, Mask]
    # For each hypothesis.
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
    bad = errors > epsilon
    followed = np.where(bad, errors, np.inf).argmin()
    ends = rectangles.knocked_out_at(wrong, streams.first[0])
    one = np.sort(rectangles.last_knocked_out_at(wrong[[followed]], streams.first))
    last = np.sort(rectangles.last_knocked_out_at(wrong[bad], streams.first))
    levels, counts = np.unique(errors[bad], return_counts=True)
    demanded = examples_needed(ln(len(space)), epsilon, delta)

    def chances(sizes: Floats) -> dict[str, Floats]:
        return {
            "one_measured": 1 - np.searchsorted(one, sizes, "right") / RUNS,
            "any_measured": 1 - np.searchsorted(last, sizes, "right") / RUNS,
            "one_bound": (1 - epsilon) ** sizes,
            "summed": (1 - levels) ** sizes[:, None] @ counts,
            "union_bound": bad.sum() * (1 - epsilon) ** sizes,
            "simple_bound": len(space) * np.exp(-epsilon * sizes),
        }

    numbers = {
        **tree_bound(settings),
        "hypotheses": len(space),
        "bad": int(bad.sum()),
        "bad_standing": int((bad & (ends > n)).sum()),
        "good_standing": int((~bad & (ends > n)).sum()),
        "followed_error": float(errors[followed]),
        "followed_until": int(ends[followed]),
        **{name: float(values[0]) for name, values in chances(np.array([n])).items()},
        "demanded": demanded,
        "demanded_sharper": sharper_examples_needed(ln(len(space)), epsilon, delta),
        "enough": int(last[RUNS - 1 - math.floor(delta * RUNS)]),
    }
    sizes = np.unique(np.geomspace(1, 4 * max(demanded, n, 100), 200).round())
    examples = streams.examples(0, n, settings.truth)
    return Result(examples, bad, ends > n, space[followed], sizes, chances(sizes), numbers)


def _chance(bound: float) -> str:
    if bound >= 1:
        return f"{bound:,.0%}"
    return percent(bound) if bound >= 0.001 else "under 0.1%"


def _words(settings: Settings, numbers: Numbers) -> tuple[str, str]:
    """The setup and the finding."""
    epsilon, after = share(settings.epsilon), f"After {counted(settings.n, 'example')}"
    measured = f"{percent(numbers['any_measured'])} of {RUNS:,} runs"
    if settings.stage == "watch":
        return (
            f"Each rectangle on the grid is a hypothesis. It is bad if it gets over ε = {epsilon} "
            "of the square wrong. Press play.",
            f"{after}, {numbers['bad_standing']:,} of the {numbers['bad']:,} bad hypotheses still "
            f"fit every one. At least one survives that long in {measured}.",
        )
    if settings.stage == "one":
        return (
            "Each example has more than an ε chance of landing where a bad hypothesis is wrong, "
            "and knocking it out.",
            f"This one is wrong on {share(numbers['followed_error'])} of the square, and survives "
            f"{counted(settings.n, 'example')} in {percent(numbers['one_measured'])} of runs. "
            f"No bad hypothesis has a chance above (1 − ε)ⁿ, which is "
            f"{_chance(numbers['one_bound'])}.",
        )
    if settings.stage == "any":
        return (
            f"The union bound: the chance that any of the b = {numbers['bad']:,} bad hypotheses "
            "survives is at most their chances added up.",
            f"{after}, their true chances add up to {_chance(numbers['summed'])}, and b(1 − ε)ⁿ is "
            f"{_chance(numbers['union_bound'])}. In fact one survives in {measured}.",
        )
    return (
        f"You cannot know b, so count all |H| = {numbers['hypotheses']:,} hypotheses. Then ask "
        "when the bound comes down to the risk δ.",
        f"The bound demands (ln |H| + ln 1/δ) / ε = {numbers['demanded']:,} examples. In fact "
        f"{numbers['enough']:,} left a bad hypothesis standing in at most "
        f"{share(settings.delta)} of {RUNS:,} runs.",
    )


def _plane(settings: Settings, result: Result) -> Panel:
    numbers, space = result.numbers, rectangles.space(SIDE)
    left = numbers["bad_standing"]
    title = f"Bad hypotheses left: {left:,}"
    caption = f"{MOST_OUTLINES} drawn" if left > MOST_OUTLINES else ""
    marks: list[Mark] = [
        outlines(space, result.standing & ~result.bad & (space != settings.truth).any(1), SAMPLE),
        outlines(space, result.standing & result.bad, FOCUS),
    ]
    if settings.stage == "one":
        until, caption = numbers["followed_until"], ""
        fits = settings.n < until
        title = "It still fits" if fits else f"Example {until:,} knocked it out"
        marks = one_hypothesis(result.followed, settings.truth, FOCUS if fits else MUTED)
    return plane_panel(
        title, caption, SIDE, settings.truth, settings.corners, result.examples, marks
    )


BOUNDS = {
    "watch": {},
    "one": {"one_bound": Key("(1 − ε)ⁿ", INK, "dash")},
    "any": {
        "summed": Key("true chances added", INK, "dot"),
        "union_bound": Key("b(1 − ε)ⁿ", INK, "dash"),
    },
    "solve": {"simple_bound": Key("|H| exp(−εn)", INK, "dash")},
}


def show(settings: Settings, result: Result) -> View:
    numbers, stage, bounds = result.numbers, settings.stage, BOUNDS[settings.stage]
    words = f"δ = {share(settings.delta)}"
    chart = survival_panel(
        result.sizes,
        result.chances["one_measured" if stage == "one" else "any_measured"],
        [(key, result.chances[name]) for name, key in bounds.items()],
        settings.n,
        crossings(settings.delta, words, numbers["enough"], numbers["demanded"])
        if stage == "solve"
        else [],
    )
    legend = [*LEGEND, Key("bad", FOCUS)]
    if numbers["good_standing"] > 1 and stage != "one":
        legend.append(Key("good", SAMPLE))
    following = list(STAGES)[(list(STAGES).index(stage) + 1) % len(STAGES)]
    setup, finding = _words(settings, numbers)
    scene = Scene(
        [_plane(settings, result), chart],
        "Examples and the rectangles that still fit them, beside the chance that a bad one does.",
        [*legend, *bounds.values()],
        stepper=arrivals(settings.n, numbers["demanded"]),
        buttons=[
            Button("Back to step 1" if stage == "solve" else "Next step", {"stage": following})
        ],
        columns=2,
    )
    return View(
        setup, scene, finding, ["Drag a corner of the black rectangle to change the truth."]
    )
