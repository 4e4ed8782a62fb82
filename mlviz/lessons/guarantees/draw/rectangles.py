"""Rectangles as hypotheses: on their plane, and the outcomes of many runs as tiles."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Floats
from mlviz.figures.planes import class_dots, class_legend
from mlviz.figures.scene import Area, Dots, Handle, Key, Label, Line, Mark, Panel, Stepper
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import in_rows, rulings, squares
from mlviz.learners.columns import Bits, Ints
from mlviz.lessons.guarantees.compute.rectangles import MOST_EXAMPLES, SIDE, Edges, training_sets
from mlviz.lessons.guarantees.settings import SIZES, Settings
from mlviz.wording import counted

MOST_OUTLINES = 120
LEGEND = [*class_legend(["no", "yes"]), Key("truth", INK)]
GOOD, NONE, BAD = range(3)
# Words, color and opacity.
OUTCOMES = {
    GOOD: ("fits, good", SAMPLE, 0.75),
    NONE: ("nothing fits", MUTED, 0.25),
    BAD: ("fits, but bad", FOCUS, 1.0),
}
TILES_ACROSS = 40


def outlines(edges: Ints, chosen: Bits, color: str) -> Line:
    """Each hypothesis has a small offset of its own, or those that share an edge would hide."""
    rng = np.random.default_rng(0)
    apart, order = edges + rng.uniform(-0.14, 0.14, edges.shape), rng.permutation(len(edges))
    drawn = order[(chosen & edges.any(axis=1))[order]][:MOST_OUTLINES]
    few = len(drawn) <= 30
    rings = apart[drawn][:, [[0, 1], [2, 1], [2, 3], [0, 3], [0, 1]]]
    return Line(rings, color, 2 if few else 1.1, opacity=0.85 if few else 0.6)


def one_hypothesis(edges: Ints, truth: Edges, color: str) -> list[Mark]:
    """Its outline, and the region in which it is wrong."""
    shape = shapely.box(*edges) if edges.any() else shapely.Polygon()
    wrong = shape.symmetric_difference(shapely.box(*truth))
    return [Area(wrong, color, 0.3), Line(shape, color, 6, opacity=0.8)]


def misfit(edges: Ints, examples: tuple[Floats, Bits]) -> list[Mark]:
    """A rectangle that does not fit, with a ring on each negative example that it takes in."""
    (points, positive), shape = examples, shapely.box(*edges)
    caught = ~positive & shapely.contains_xy(shape, *points.T)
    size = 2 * _dot_size(len(points))
    return [Area(shape, MUTED, 0.2, MUTED, 4), Dots(points[caught], INK, size=size, hollow=True)]


def _dot_size(n: int) -> float:
    return 12 if n <= 60 else 8 if n <= 300 else 4.5


def plane_panel(
    settings: Settings, run: int, grid: int, hypotheses: Sequence[Mark], title: str, caption: str
) -> Panel:
    """One run's examples, over these hypotheses and a truth whose corners can be dragged."""
    n, truth = settings.n, settings.truth
    box, lines = Box(0, 0, SIDE, SIDE), np.linspace(0, SIDE, grid + 1)
    marks = [
        Line(rulings(box, lines, lines), MUTED, 1 if grid == SIDE else 2, opacity=0.4),
        *hypotheses,
        Line(shapely.box(*truth), INK, 3),
        *class_dots(*training_sets(settings.seed).examples(run, n, truth), _dot_size(n)),
        Handle(round(settings.x1), round(settings.y1), ("x1", "y1")),
        Handle(round(settings.x2), round(settings.y2), ("x2", "y2")),
    ]
    return Panel("plane", title, box, marks, caption=caption, fitted=n)


def size_stepper(n: int, demanded: int) -> Stepper:
    """It also stops at the bound's own number, if the runs are that long."""
    stops = sorted({*SIZES, min(demanded, MOST_EXAMPLES)})
    return Stepper("n", stops, counted(n, "example"), seconds=0.6)


def runs_panel(outcomes: Ints, picked: int, caption: str) -> Panel:
    """A tile for each run, to click."""
    top = math.ceil(len(outcomes) / TILES_ACROSS)
    centers = in_rows(len(outcomes), TILES_ACROSS, top=top)
    tiles = squares(centers, 0.82)
    marks: list[Mark] = []
    for outcome, (words, color, opacity) in OUTCOMES.items():
        chosen, x = outcomes == outcome, (outcome + 0.5) * TILES_ACROSS / 3
        marks += [
            Area(tiles[chosen], color, opacity),
            Label(x, top + 4.3, f"{chosen.sum():,}", color, 30, bold=True),
            Label(x, top + 1.7, words, color, 19, bold=True),
        ]
    marks += [
        Line(squares(centers[picked], 1.2), INK, 3),
        Dots(centers, opacity=0, size=1, picks=[{"run": run + 1} for run in range(len(centers))]),
    ]
    box = Box(-0.3, -0.3, TILES_ACROSS + 0.3, top + 6)
    return Panel("runs", f"{len(outcomes):,} training sets", box, marks, caption=caption)
