"""A dart for each person in a room, placed by that person's own fit alone."""

from dataclasses import replace

from mlviz.figures.scene import Line, Scene, Stepper
from mlviz.figures.theme import VARIANCE
from mlviz.frame.look import Look, the
from mlviz.frame.step import Step
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.darts import throwing
from mlviz.lessons.darts.compute.curve_refits import CurveRefits, CurveTrial
from mlviz.lessons.darts.compute.own_fits import SPOTS, TRUTH_AT_SPOTS, own_fits
from mlviz.lessons.darts.draw.boards import FITS_DRAWN, Rings, board_panel, curves_panel
from mlviz.lessons.darts.settings import CROWDS, CURVES, WORDS, Settings
from mlviz.lessons.darts.sums import figure
from mlviz.wording import counted

RINGS = Rings(throwing.CURVE_RING, 6)
SPOT_NAMES = "crest", "trough"
ENOUGH = 10

# What a phone shows of the view whose last dart, and picked one, is its own.
OWN_FIT = Step(
    "You are dart {dart}. Nobody else has these {n} examples.",
    {"part": "room"},
    Look("fits", hide=the(Line, color=VARIANCE)),
    reads="Your fit is {last_fit}.",
    free=list(Settings.declared()),
)


def _misses(dart: list[float]) -> str:
    def words(miss: float) -> str:
        side = "high" if miss > 0 else "low"
        return f"{figure(abs(miss), 2)} too {side}" if round(miss, 2) else "spot on"

    return "{} at the {}, and {} at the {}".format(
        *(part for pair in zip(map(words, dart), SPOT_NAMES, strict=True) for part in pair)
    )


def run(settings: Settings) -> Result[CurveRefits]:
    knob = getattr(settings, CURVES[settings.learner][1])
    trial = CurveTrial(settings.learner, knob, settings.n, settings.noise, settings.seed)
    curves, board = own_fits(trial, settings.darts)
    numbers: Numbers = {"root_bias": board.root_bias, "sd": board.sd}
    numbers["spots"] = board.darts.tolist()
    numbers["last_fit"] = _misses(numbers["spots"][-1]) if settings.darts else ""
    return Result(CurveRefits(trial, curves, board), numbers)


def show(settings: Settings, result: Result[CurveRefits]) -> View:
    refits, shown = result.value, throwing.throws(settings, settings.darts)
    learner, knob = CURVES[settings.learner]
    title = "The fits" if shown.picked is None else f"Dart {settings.dart}"
    spots = dict(zip(SPOT_NAMES, zip(SPOTS, TRUTH_AT_SPOTS, strict=True), strict=True))
    fits = curves_panel("fits", title, refits, shown, spots=spots)
    board = board_panel("board", learner, refits.board, RINGS, shown, ways=SPOT_NAMES)
    crowds = sorted({*CROWDS, settings.darts})
    scene = Scene(
        [replace(board, knob=knob), fits],
        f"One dart for each of {counted(shown.count, 'fit')} by {learner}, beside their curves.",
        throwing.curve_legend(shown, averaged=shown.count > 1),
        stepper=Stepper("darts", crowds, counted(shown.count, "dart")),
        buttons=[new_sample(settings), *throwing.unpick(shown)],
    )
    setup = (
        f"Each person fits the same learner, {learner} with "
        f"{WORDS[knob].format(getattr(settings, knob))}, to {settings.n} examples of their own. "
        "Click a dart."
    )
    notes = [
        "Across is how far a fit is too high at the wave's crest, and up the same at its trough. "
        f"Rings are {RINGS.gap:g} apart. Bias and sd are distances on this board, so they differ "
        f"from the other parts', which are over all x. Up to {FITS_DRAWN} fits are drawn.",
        *throwing.out_of_view([refits.board] if shown.count else [], RINGS, shown),
        *throwing.limits(settings),
    ]
    return View(setup, scene, _finding(result.numbers, shown.picked), notes)


def _finding(numbers: Numbers, picked: int | None) -> str:
    spots = numbers["spots"]
    if not spots:
        return "No dart has been thrown yet. Each will be one fit, and the bullseye is the truth."
    if picked is not None or len(spots) == 1:
        return f"Dart {(picked or 0) + 1}'s fit is {_misses(spots[picked or 0])}."
    sd, bias = (figure(numbers[name], 2) for name in ("sd", "root_bias"))
    finding = (
        f"One learner, {len(spots):,} training sets. The darts scatter by {sd} "
        "(sd), and their center is "
    )
    if not round(numbers["root_bias"], 2):
        return f"{finding}on the bullseye."
    finding += f"{bias} from the bullseye"
    if len(spots) < ENOUGH:
        return f"{finding}. That is too few darts to tell bias from luck."
    standard_error = numbers["sd"] / (len(spots) - 1) ** 0.5
    is_clear = numbers["root_bias"] > 3 * standard_error
    return finding + (" (bias)." if is_clear else ", which could be luck.")
