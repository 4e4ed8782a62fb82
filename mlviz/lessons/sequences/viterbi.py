"""Viterbi's algorithm on the start of a test sequence, a position at a time."""

import numpy as np

from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.sequences import draw
from mlviz.lessons.sequences.compute.crf import CRF
from mlviz.lessons.sequences.compute.trials import contest
from mlviz.lessons.sequences.draw import LABELS
from mlviz.lessons.sequences.labels import another
from mlviz.lessons.sequences.settings import POSITIONS, Settings
from mlviz.wording import decimal, percent

ROUNDED = "The learned scores are rounded to one decimal here, so that the sums can be checked."
ORDER = "Sequences whose best path switches label, and overrules a reading, come first."


def run(settings: Settings) -> Result[None]:
    held = contest(settings.dependence, settings.noise, settings.seed)
    # With a weight of 1, the rounded scores can stand in for the readings.
    every = held.crf.scores(held.test.readings[:, :POSITIONS])[:, 1].T.round(1)
    crf = CRF(1, 0, round(held.crf.bonus, 1))
    paths = crf.viterbi(every).best_path()
    is_telling = np.diff(paths).any(axis=1) & (every * (2 * paths - 1) < 0).any(axis=1)
    row = np.argsort(~is_telling, kind="stable")[settings.sequence - 1]
    scores, path = every[row, None], paths[row]
    lattice, (log_partition,) = crf.viterbi(scores), crf.forward_backward(scores)[0]
    numbers = {
        "bonus": crf.bonus,
        "own_scores": crf.scores(scores)[:, :, 0].tolist(),
        "totals": lattice.totals[:, :, 0].round(9).tolist(),
        "came_from": lattice.came_from[:, :, 0].tolist(),
        "path": "".join(LABELS[c] for c in path),
        "probability": float(np.exp(lattice.totals[-1].max() - log_partition)),
    }
    return Result(None, numbers)


def show(settings: Settings, result: Result[None]) -> View:
    numbers, is_traced = result.numbers, settings.step > POSITIONS
    own, totals, came_from = (
        np.array(numbers[key]) for key in ("own_scores", "totals", "came_from")
    )
    path = np.array([LABELS.index(label) for label in numbers["path"]]) if is_traced else None
    scene = Scene(
        [draw.lattice_panel(own, totals, came_from, min(settings.step, POSITIONS), path)],
        "Both labels at each position, with the best way into each.",
        [Key("the better way in", INK), *[Key("the best labeling", FOCUS)] * is_traced],
        stepper=Stepper(
            "step",
            range(1, POSITIONS + 2),
            "trace back" if is_traced else f"position {settings.step}",
            1.8,
        ),
        buttons=[another(settings)],
    )
    setup = (
        "A labeling is a path from left to right. It earns its labels' own scores, and "
        f"{decimal(numbers['bonus'], 1)} each time that it keeps its label."
    )
    return View(setup, scene, _finding(settings.step, numbers), [ROUNDED, ORDER])


def _finding(step: int, numbers: Numbers) -> str:
    if step > POSITIONS:
        ends = numbers["totals"][-1]
        start = (
            "one of the two equal last totals" if ends[0] == ends[1] else "the higher last total"
        )
        return (
            f"Tracing back from {start} gives {numbers['path']}. None of the "
            f"{2**POSITIONS} labelings scores more, and its probability is "
            f"{percent(numbers['probability'])}."
        )
    if step == 1:
        return "At the first position, each label's total is just its own score."
    (from_a, from_b), own, total = (
        numbers["totals"][step - 2],
        *(numbers[key][step - 1][1] for key in ("own_scores", "totals")),
    )
    stay = round(from_b + numbers["bonus"], 9)
    better = "Either way" if stay == from_a else "The better of the two"
    return (
        f"Into B at position {step}, staying in B brings {_sum(from_b, numbers['bonus'])} = "
        f"{decimal(stay, 1)}, and switching from A brings {decimal(from_a, 1)}. {better}, with B's "
        f"own score, makes {_sum(max(stay, from_a), own)} = {decimal(total, 1)}."
    )


def _sum(first: float, second: float) -> str:
    return f"{decimal(first, 1)} {'−' if second < 0 else '+'} {decimal(abs(second), 1)}"
