"""What the page says at each step of the union bound."""

import math

from mlviz.frame.view import Numbers
from mlviz.lessons.guarantees.compute.rectangles import RUNS
from mlviz.lessons.guarantees.settings import PARTS, Settings
from mlviz.wording import as_shown, counted, exact_percent, percent

SETS = f"of {RUNS:,} training sets"


def _chance(chance: float) -> str:
    """To one training set in all the runs, like the measured share that it stands beside."""
    if chance < 1 / RUNS:
        return f"under {exact_percent(1 / RUNS)}"
    return percent(chance, 1 if chance < 10 else 0)


def _ceiling(bound: float) -> float:
    """An upper bound stays true only if it is rounded up. It is never 0, nor quite 100%."""
    steps = RUNS if bound <= 1 - 1 / RUNS else 10 * RUNS
    return max(math.ceil(round(bound * steps, 9)), 1) / steps


def setup(settings: Settings, numbers: Numbers) -> str:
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


def _watched(numbers: Numbers, examples: str) -> str:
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


def _one_survives(numbers: Numbers, examples: str) -> str:
    measured, bound = numbers["one_measured"], _ceiling(numbers["one_bound"])
    opening = (
        f"This one is {exact_percent(numbers['followed_error'])} wrong, and survives {examples} "
        f"in {exact_percent(measured)} {SETS}."
    )
    if measured > bound:
        return (
            f"{opening} The excess is luck: its exact chance is "
            f"{_chance(numbers['followed_chance'])}, and no bad one's is above "
            f"{exact_percent(bound)}."
        )
    return f"{opening} No bad one has a chance above {exact_percent(bound)}."


def _any_survives(numbers: Numbers, examples: str) -> str:
    measured, summed = numbers["any_measured"], numbers["summed"]
    opening = f"Some bad hypothesis survives {examples} in {exact_percent(measured)} {SETS}."
    sums = f"add up to {_chance(summed)}, and their bounds to {_chance(numbers['union_bound'])}."
    if not measured:
        opening = f"No bad hypothesis survives {examples} in any {SETS}."
    elif summed < 1 / RUNS or measured > as_shown(summed, 1):
        return f"{opening} The excess is luck: their exact chances {sums}"
    return f"{opening} Their exact chances {sums}"


def finding(settings: Settings, numbers: Numbers) -> str:
    if settings.stage != "solve":
        say = {"watch": _watched, "one": _one_survives, "any": _any_survives}[settings.stage]
        return say(numbers, counted(settings.n, "example"))
    allowed = settings.bad_runs_allowed
    sets = f"at least {RUNS - allowed} {SETS}" if allowed else f"all {RUNS:,} training sets"
    return (
        f"The bound demands (ln |H| + ln 1/δ) / ε = {numbers['demanded']:,} examples. In fact "
        f"{numbers['enough']:,} knocked out every bad hypothesis in {sets}."
    )


def description(settings: Settings) -> str:
    drawn = "one bad rectangle" if settings.stage == "one" else "the rectangles that still fit them"
    return f"Examples and {drawn}, beside one step of the argument."


def notes(settings: Settings, numbers: Numbers, empty: bool) -> list[str]:
    """`empty` says whether the plane would show the empty rectangle, if that had an outline."""
    own = {
        "watch": "Outlines are nudged a little off the grid, so that they do not hide each other.",
        "one": "No bad hypothesis is harder to knock out than this one.",
        "any": f"The sum comes down to δ at {numbers['demanded_by_sum']:,} examples. The dashed "
        "curve is higher, because it treats every bad hypothesis as only just bad.",
        "solve": f"Solving |H|(1 − ε)ⁿ ≤ δ exactly gives {numbers['demanded_sharper']:,}. The "
        "simple form is never smaller, though Domingos's paper prints this the wrong way round.",
    }
    trees = (
        f"For trees of {counted(settings.depth, 'level')} on "
        f"{counted(settings.features, 'feature')}, this argument demands "
        f"{numbers['examples_needed']:,} examples: see “{PARTS['demand']}”."
    )
    which = "It" if settings.stage == "one" else "One hypothesis that still fits"
    unseen = f"{which} is the empty rectangle, which always says no and has no outline."
    return [own[settings.stage], *[unseen] * empty, trees]
