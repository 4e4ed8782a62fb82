"""Four k-NN learners, one for each corner of Domingos's Figure 1."""

from collections.abc import Mapping

import pandas as pd

from mlviz.figures.scene import Panel, Scene, Table
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.darts import throwing
from mlviz.lessons.darts.compute.curve_refits import RUNS, CurveRefits, CurveTrial, refit_curves
from mlviz.lessons.darts.draw.boards import Rings, Throws, board_panel, curves_panel
from mlviz.lessons.darts.settings import Settings
from mlviz.lessons.darts.sums import squared_sum

# k and the training size, in the figure's order: high bias above, high variance on the right.
CORNERS = {"250-nn": (250, 300), "3-nn": (3, 4), "15-nn": (15, 300), "1-nn": (1, 300)}


def is_high(size: float) -> bool:
    """Whether a bias or a spread, as a finding writes it, exceeds the gap between rings."""
    return round(size, 2) > throwing.CURVE_RING


def run(settings: Settings) -> Result[Mapping[str, CurveRefits]]:
    refits = {
        id: refit_curves(CurveTrial("knn", k, n, settings.noise, settings.seed))
        for id, (k, n) in CORNERS.items()
    }
    boards = {
        id: each.terms
        | {"root_bias": each.board.root_bias, "sd": each.board.sd}
        | {"misses": each.board.misses.round(4).tolist()}
        for id, each in refits.items()
    }
    return Result(refits, {**refits["15-nn"].terms, "boards": boards})


def _name(refits: CurveRefits) -> str:
    return f"{refits.trial.knob}-NN, {refits.trial.n} examples"


def _pair(id: str, refits: CurveRefits, rings: Rings, shown: Throws) -> list[Panel]:
    board = refits.board
    bias, variance = ("high" if is_high(size) else "low" for size in (board.root_bias, board.sd))
    title = f"{bias} bias, {variance} variance".capitalize()
    return [
        board_panel(f"board-{id}", title, board, rings, shown),
        curves_panel(f"fits-{id}", _name(refits), refits, shown),
    ]


def show(settings: Settings, result: Result[Mapping[str, CurveRefits]]) -> View:
    refits, shown = result.value, throwing.throws(settings, settings.thrown)
    boards = [each.board for each in refits.values()]
    rings = Rings.shared_by(boards, throwing.CURVE_RING)
    scene = Scene(
        [panel for id, each in refits.items() for panel in _pair(id, each, rings, shown)],
        "Four k-NN learners' bias and variance on dartboards, each beside its fitted curves.",
        throwing.curve_legend(shown, averaged=shown.count == RUNS),
        buttons=[new_sample(settings), *throwing.buttons(shown, RUNS)],
        columns=4,
    )
    notes = [
        *throwing.miss(shown),
        f"High means a bias or sd over {throwing.CURVE_RING:g}. "
        + throwing.placement(rings.gap, shown.count == RUNS),
        *throwing.out_of_view(boards, rings, shown),
    ]
    return View(
        "Here k-NN predicts a number. Each dart is one fit on fresh examples; the bullseye is the "
        "truth. Click a dart.",
        scene,
        _finding(result.numbers["boards"], shown),
        notes,
        [_table(refits, result.numbers["boards"])],
    )


def _finding(boards: Numbers, shown: Throws) -> str:
    if shown.picked is not None:
        misses = (f"{boards[id]['misses'][shown.picked]:.2f} ({id.upper()})" for id in CORNERS)
        return "Dart {}'s fits miss the truth by {}, {}, {} and {}.".format(
            shown.picked + 1, *misses
        )
    if shown.count < RUNS:
        return f"{shown.count} of {RUNS} darts thrown. Throw them all to measure bias and variance."
    stiff, nervous = boards["250-nn"], boards["1-nn"]
    finding = f"250-NN is steady but wrong (bias {stiff['root_bias']:.2f}). "
    if is_high(nervous["sd"]):
        return finding + f"1-NN is right on average, but unsteady (sd {nervous['sd']:.2f})."
    noise = "so little" if nervous["noise"] else "no"
    return finding + f"With {noise} noise, even 1-NN is steady (sd {nervous['sd']:.2f})."


def _table(refits: Mapping[str, CurveRefits], boards: Numbers) -> Table:
    columns = {"noise": "Noise", "bias": "+ bias²"}
    columns |= {"variance": "+ variance (sd²)", "error": "= squared error"}
    rows = [
        {"Learner": _name(each)}
        | {"Bias": f"{boards[id]['root_bias']:.3f}", "sd": f"{boards[id]['sd']:.3f}"}
        | {columns[term]: figure for term, figure in squared_sum(boards[id]).items()}
        for id, each in refits.items()
    ]
    return Table(f"Measured over all {RUNS} darts", pd.DataFrame(rows))
