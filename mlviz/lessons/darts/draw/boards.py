"""Dartboards, and the fits behind their darts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.planes import class_areas
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, numbered
from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import BIAS, FOCUS, INK, MUTED, PAPER, SAMPLE, VARIANCE
from mlviz.figures.tiles import disc
from mlviz.lessons.darts.compute.curve_refits import GRID, TRUTH, CurveRefits
from mlviz.lessons.darts.compute.frontier_refits import FrontierRefits
from mlviz.lessons.darts.compute.placing import Board

# More fits than this would only smear.
FITS_DRAWN = 15
LEAST_RINGS, MOST_RINGS = 4, 6


@dataclass(frozen=True)
class Throws:
    """How many darts are on the board, and the place of the one picked."""

    count: int
    picked: int | None

    @property
    def drawn(self) -> range:
        return range(max(0, self.count - FITS_DRAWN), self.count)


@dataclass(frozen=True)
class Rings:
    """The gap between rings, and how many there are."""

    gap: float
    count: int = LEAST_RINGS

    @property
    def reach(self) -> float:
        """From the bullseye to the panel's edge."""
        return 1.015 * self.gap * self.count

    @classmethod
    def shared_by(cls, boards: Sequence[Board], gap: float) -> "Rings":
        """Holds every dart, unless a wild one would shrink the rest to a speck."""
        farthest = max(np.abs(board.darts).max() for board in boards)
        return cls(gap, int(np.clip(np.ceil(farthest / gap), LEAST_RINGS, MOST_RINGS)))

    def beyond(self, board: Board) -> np.ndarray:
        return np.abs(board.darts).max(axis=1) > self.reach

    def within(self, points: np.ndarray) -> np.ndarray:
        """Points past the edge, pulled straight in to it."""
        size = np.abs(points).max(axis=-1, keepdims=True)
        return points * np.where(size > self.reach, 0.96 * self.reach / size.clip(self.reach), 1)


def board_panel(
    id: str,
    title: str,
    board: Board,
    rings: Rings,
    throws: Throws,
    caption: str = "",
    ways: Sequence[str] = (),
) -> Panel:
    """A click on a dart sets `dart` to its number. `ways` name what is missed across, and up."""
    radii = rings.gap * np.arange(rings.count, 0, -1)
    marks: list[Mark] = []
    for place, radius in enumerate(radii):
        if place % 2 == 0:
            marks.append(Area(disc(radius) - disc(radius - rings.gap), MUTED, 0.16))
        marks.append(Line(disc(radius), MUTED, 1, opacity=0.7))
    marks += [Label(0, -r, f"{r:g}", MUTED, 16, shift=(0, 8)) for r in radii[::-1][1::2]]
    if ways:
        edge = radii[0]
        marks += [
            Line(np.array([[[-edge, 0], [edge, 0]], [[0, -edge], [0, edge]]]), MUTED, 1, "dot"),
            Label(edge, 0, f"{ways[0]} too high →", anchor="end", shift=(-4, 11)),
            Label(0, edge, f"↑ {ways[1]} too high", shift=(0, -14)),
        ]

    darts, off = rings.within(board.darts[: throws.count]), rings.beyond(board)[: throws.count]
    size = 9 if throws.count <= 10 else 5.5
    for chosen, shape in (~off, "circle"), (off, "x"):
        picks = [{"dart": int(i) + 1} for i in np.flatnonzero(chosen)]
        look = size if shape == "circle" else 10
        marks.append(Dots(darts[chosen], VARIANCE, shape, look, opacity=0.85, picks=picks))
    if 1 < throws.count == len(board.darts):
        center = board.darts.mean(axis=0)
        marks += [
            Line(disc(board.sd, center), VARIANCE, 2),
            Line(np.array([[0, 0], rings.within(center)]), BIAS, 3),
            Dots([rings.within(center)], BIAS, "diamond", 8),
        ]
    marks += [Dots([[0, 0]], PAPER, size=8), Dots([[0, 0]], INK, size=6)]
    if throws.picked is not None:
        marks.append(Dots([darts[throws.picked]], FOCUS, size=11))
    reach = rings.reach
    return Panel(id, title, Box(-reach, -reach, reach, reach), marks, caption=caption)


def curves_panel(
    id: str,
    title: str,
    refits: CurveRefits,
    throws: Throws,
    caption: str = "",
    spots: Mapping[str, tuple[float, float]] | None = None,
) -> Panel:
    """`spots` are those on the truth to name."""
    top = 1.3 + 2 * refits.trial.noise
    plot = Plot(
        Scale("x", 0, 1, numbered([0, 0.5]), margins=(0, 0)),
        Scale("y", -top, top, {-1: "−1", 0: "0", 1: "1"}, margins=(0, 0)),
    )
    opacity = 0.35 if throws.picked is None else 0.14
    plot.marks += [
        Line(plot.spots(GRID, refits.curves[run])[::2], VARIANCE, 1.2, opacity=opacity)
        for run in throws.drawn
    ]
    if throws.picked is not None:
        x, y = refits.trial.training_set(throws.picked)
        plot.dots(x, y, SAMPLE, size=10 if len(x) <= 50 else 4.5)
        plot.curve(GRID, refits.curves[throws.picked], FOCUS, width=2.2)
    elif 1 < throws.count == len(refits.curves):
        plot.curve(GRID, refits.curves.mean(axis=0), BIAS, width=3.5)
    plot.curve(GRID[::4], TRUTH[::4], INK, "dash", 2)
    for name, (x_at, y_at) in (spots or {}).items():
        plot.curve([x_at, x_at], [-top, top], MUTED, "dot", 1)
        plot.label(x_at, 0.9 * top * y_at, name, rise=0, anchor="middle")
    return plot.panel(id, title, caption=caption, fitted=refits.trial.n)


def frontier_marks(
    refits: FrontierRefits, truth: shapely.Geometry | None, throws: Throws, examples: list[Mark]
) -> list[Mark]:
    opacity = 0.6 if throws.picked is None else 0.14
    lines = [
        Line(refits.fits[run].frontier, VARIANCE, 1.4, opacity=opacity) for run in throws.drawn
    ]
    marks = [*examples, *lines]
    if throws.picked is not None:
        fit = refits.fits[throws.picked]
        marks = [*class_areas(fit.regions, 0.14), *lines, *examples, Line(fit.frontier, FOCUS, 3)]
    return marks if truth is None else [*marks, Line(truth, INK, 2.5, "dash")]
