"""One learner on a board, as its complexity or its training size changes."""

from collections.abc import Sequence
from dataclasses import dataclass

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.learner_words import k_notes
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.learners.regressors import FOREST_TREES
from mlviz.lessons.darts import throwing
from mlviz.lessons.darts.compute.curve_refits import RUNS, CurveRefits, CurveTrial, sweep
from mlviz.lessons.darts.draw.boards import Rings, board_panel, curves_panel
from mlviz.lessons.darts.draw.error_splits import sweep_panel, tallest_bar
from mlviz.lessons.darts.settings import CURVES, STOPS, Settings

WORDS = {"k": "k = {}", "degree": "degree {}", "depth": "depth {}", "gamma": "γ = {}"}
WORDS |= {"n": "{} examples"}
AXES = {"k": "k", "degree": "Degree", "depth": "Depth", "gamma": "γ"}
# Every sweep has this scale, so that boards can be compared from one learner to the next.
RINGS = Rings(throwing.CURVE_RING)


@dataclass(frozen=True)
class Result:
    chosen: CurveRefits
    terms: Sequence[dict[str, float]]
    numbers: Numbers


def run(settings: Settings) -> Result:
    name, knob = settings.swept, CURVES[settings.learner][1]
    now = getattr(settings, name)
    # A link may hold a value between the stops.
    values = sorted({*STOPS[name], now}, reverse=name == "k")
    steps = [settings.having({name: value}) for value in values]
    refits = sweep(
        tuple(CurveTrial(s.learner, getattr(s, knob), s.n, s.noise, s.seed) for s in steps)
    )
    chosen, terms = refits[values.index(now)], [each.terms for each in refits]
    along = {term: [each[term] for each in terms] for term in ("bias", "variance", "error")}
    numbers: Numbers = {
        **chosen.terms,
        "root_bias": chosen.board.root_bias,
        "sd": chosen.board.sd,
        "misses": chosen.board.misses.round(4).tolist(),
        "sweep": {"values": values, **along},
        "best": values[along["error"].index(min(along["error"]))],
    }
    return Result(chosen, terms, numbers)


def _figure(value: float) -> str:
    return f"{value:.3f}" if value < 10 else f"{value:,.0f}" if value < 1e6 else f"{value:.1e}"


def show(settings: Settings, result: Result) -> View:
    numbers, board = result.numbers, result.chosen.board
    name, (learner, knob) = settings.swept, CURVES[settings.learner]
    values, now = numbers["sweep"]["values"], getattr(settings, name)
    shown = throwing.throws(settings, RUNS)
    here = WORDS[name].format(now)
    axis = "Training examples" if name == "n" else f"{AXES[name]} (stiff → flexible)"
    fits = "The fits" if shown.picked is None else f"Dart {settings.dart}"
    miss = "" if shown.picked is None else f"misses by {_figure(board.misses[shown.picked])}"
    spread = f"bias {_figure(board.root_bias)} · sd {_figure(board.sd)}"
    scene = Scene(
        [
            board_panel("board", learner, board, RINGS, shown, spread),
            curves_panel("fits", fits, result.chosen, shown, miss),
            sweep_panel(result.terms, name, values, now, axis),
        ],
        f"{learner} on a dartboard, its fitted curves, and its error split along the sweep.",
        throwing.curve_legend(shown),
        stepper=Stepper(name, values, here, seconds=0.9),
        buttons=[new_sample(settings), *throwing.unpick(shown)],
    )
    other = knob if name == "n" else "n"
    setup = (
        f"{learner} ({WORDS[other].format(getattr(settings, other))}), refitted {RUNS} times at "
        "each step. Press play, or click a bar or a dart."
    )
    error, noise, bias, variance = (
        _figure(numbers[term]) for term in ("error", "noise", "bias", "variance")
    )
    best = "here" if numbers["best"] == now else f"at {WORDS[name].format(numbers['best'])}"
    finding = (
        f"At {here}, error {error} = noise {noise} + bias² {bias} + variance {variance}. "
        f"It is lowest {best}."
    )
    return View(setup, scene, finding, _notes(settings, result))


def _notes(settings: Settings, result: Result) -> list[str]:
    notes = [throwing.placement(RINGS.gap)]
    notes += throwing.off_board(RINGS.beyond(result.chosen.board).sum())
    if settings.learner == "knn":
        notes += k_notes(settings.k, settings.n)
    if settings.learner == "polynomial" and settings.degree >= settings.n:
        notes.append(f"{settings.n} examples limit the degree to {settings.n - 1}.")
    if max(result.numbers["sweep"]["error"]) > tallest_bar(result.terms):
        notes.append(
            "A bar marked ▲ is too tall for the chart, and is shrunk in proportion. A few wild "
            "fits rule its averages, so they change a lot with the seed."
        )
    if settings.learner == "forest":
        notes.append(f"The forest averages {FOREST_TREES} trees, each fitted on a resample.")
    return notes
