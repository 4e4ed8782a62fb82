"""What the parts share: throwing darts, picking one, and saying how they are placed."""

from collections.abc import Sequence

import numpy as np

from mlviz.figures.scene import Button, Key
from mlviz.figures.theme import BIAS, FOCUS, INK, SAMPLE, VARIANCE
from mlviz.frame.learner_words import k_notes
from mlviz.lessons.darts.compute.placing import Board
from mlviz.lessons.darts.draw.boards import FITS_DRAWN, Rings, Throws
from mlviz.lessons.darts.settings import Settings
from mlviz.wording import counted

CURVE_RING = 0.25


def throws(settings: Settings, count: int) -> Throws:
    return Throws(count, settings.dart - 1 if 1 <= settings.dart <= count else None)


def unpick(shown: Throws) -> list[Button]:
    return [] if shown.picked is None else [Button("Unpick", {"dart": 0})]


def buttons(shown: Throws, runs: int) -> list[Button]:
    # On a full board, one more throw starts afresh.
    next_dart = shown.count % runs + 1
    return [
        Button("Throw one", {"thrown": next_dart, "dart": next_dart}),
        Button(f"Throw all {runs}", {"thrown": runs, "dart": 0}),
    ]


def curve_legend(shown: Throws, averaged: bool) -> list[Key]:
    keys = [Key("truth", INK, "dash"), Key("one fit", VARIANCE, "circle")]
    if shown.picked is None:
        return [*keys, Key("average fit", BIAS, "diamond")] if averaged else keys
    return [*keys, Key(f"dart {shown.picked + 1}", FOCUS), Key("its examples", SAMPLE, "circle")]


def placement(ring: float, all_thrown: bool = True) -> str:
    line = "The red line's" if all_thrown else "Once all the darts are thrown, a red line's"
    return (
        f"Rings are {ring:g} apart. {line} length is the bias. The blue circle's radius is "
        "the standard deviation (sd), whose square is the variance. Only these two are to scale: "
        "darts are spread along the two main ways in which the fits differ, so one dart's distance "
        f"from the bullseye is not that fit's error. Up to {FITS_DRAWN} fits are drawn."
    )


def out_of_view(boards: Sequence[Board], rings: Rings, shown: Throws) -> list[str]:
    count = sum(int(rings.beyond(board)[: shown.count].sum()) for board in boards)
    if not count:
        return []
    # Not "off the board": a dart past the last ring may still fit in a corner of the panel.
    note = f"A cross at the edge is a dart that flew out of view: {counted(count, 'dart')} did."
    if any(np.abs(board.darts.mean(axis=0)).max() > rings.reach for board in boards):
        note += " The darts' center is out of view too, so the red line is cut short."
    return [note]


def miss(shown: Throws) -> list[str]:
    note = "A fit's miss is its root mean square distance from the truth, over all x."
    return [] if shown.picked is None else [note]


def limits(settings: Settings) -> list[str]:
    """Where a curve learner has too few examples for its knob."""
    if settings.learner == "polynomial" and settings.degree >= settings.n:
        return [f"{settings.n} examples limit the degree to {settings.n - 1}."]
    return k_notes(settings.k, settings.n) if settings.learner == "knn" else []
