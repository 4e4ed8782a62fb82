"""The union bound in four steps, beside real hypotheses being knocked out."""

from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.figures.plot import Plot
from mlviz.figures.scene import Button, Key, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Bits, Ints
from mlviz.lessons.guarantees import union_words as words
from mlviz.lessons.guarantees.compute import rectangles
from mlviz.lessons.guarantees.compute import sample_bounds as bounds
from mlviz.lessons.guarantees.compute.rectangles import CELLS, RUNS, SIDE
from mlviz.lessons.guarantees.draw import rectangles as draw
from mlviz.lessons.guarantees.draw.survival import error_histogram, mark_crossings, survival_chart
from mlviz.lessons.guarantees.settings import STAGES, Settings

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
        "followed_chance": float((1 - errors[followed]) ** n),
        "followed_until": int(ends[followed]),
        **{name: float(values[0]) for name, values in chances(np.array([n])).items()},
        "demanded": demanded,
        "demanded_sharper": bounds.sharper_examples_needed(ln_size, epsilon, delta),
        "demanded_by_sum": bisect_left(
            range(demanded), True, key=lambda size: (1 - levels) ** size @ counts <= delta
        ),
        "enough": int(last[RUNS - 1 - settings.bad_runs_allowed]),
    }
    # The room past the demand is for the bounds' labels.
    sizes = np.unique(np.geomspace(1, 20 * max(demanded, 100), 250).round())
    return Result(errors, bad, standing, space[followed], sizes, chances(sizes), numbers)


def _followed_color(settings: Settings, numbers: Numbers) -> str:
    return FOCUS if settings.n < numbers["followed_until"] else MUTED


def _plane(settings: Settings, result: Result) -> Panel:
    numbers, space = result.numbers, rectangles.space(SIDE)
    marks: list[Mark]
    if settings.stage == "one":
        until = numbers["followed_until"]
        caption = "it still fits" if settings.n < until else f"example {until:,} knocked it out"
        marks = draw.one_hypothesis(
            result.followed, settings.truth, _followed_color(settings, numbers)
        )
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
        keys = [Key("where it is wrong", _followed_color(settings, numbers), "area")]
    argument = _argument(settings, result).panel("argument", "", chooser="stage")
    scene = Scene(
        [_plane(settings, result), argument],
        words.description(settings),
        [*draw.LEGEND, *keys],
        stepper=draw.size_stepper(settings.n, numbers["demanded"]),
        buttons=[Button(f"To step {stages.index(following) + 1}", {"stage": following})],
    )
    setup, finding = words.setup(settings, numbers), words.finding(settings, numbers)
    shown = (
        [result.followed] if settings.stage == "one" else rectangles.space(SIDE)[result.standing]
    )
    empty = not np.any(shown, axis=1).all()
    return View(setup, scene, finding, words.notes(settings, numbers, empty))
