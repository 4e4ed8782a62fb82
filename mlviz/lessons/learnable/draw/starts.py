"""Networks for XOR: all the starts at a glance, and one of them opened up."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.truth_tables import every_example
from mlviz.figures.planes import class_areas, class_dots, region_marks
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale
from mlviz.figures.scene import Area, Axis, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED
from mlviz.figures.tiles import in_rows, squares
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import placed_in
from mlviz.learners.columns import Bits, Matrix
from mlviz.lessons.learnable.compute.chains import Starts, centered, parity
from mlviz.lessons.learnable.settings import CLASS_NAMES, input_text
from mlviz.wording import decimal, percent

PLANE = Box(-0.5, -0.5, 1.5, 1.5)
CORNERS = every_example(2)
ODD = parity(CORNERS)
COLUMNS, TILE = 8, 0.86
MOST_NUMBERS = 3
LEGEND = [Key("a hidden unit's line", MUTED, "dash")]


def starts_panel(regions: Sequence[Regions], learned: Bits, picked: int) -> Panel:
    centers, marks = in_rows(len(regions), COLUMNS), list[Mark]()
    tiles = [Box(*tile.bounds) for tile in squares(centers, TILE)]
    for place, (shapes, tile) in enumerate(zip(regions, tiles, strict=True)):
        unit = {c: shapely.transform(shape, PLANE.to_unit) for c, shape in shapes.items()}
        marks += class_areas(placed_in(tile, unit), 0.55 if learned[place] else 0.2)
    failed = [Label(x, y, "✕", INK, 26, bold=True) for x, y in centers[~learned]]
    marks += [*failed, Line(tiles[picked].polygon.exterior, FOCUS, 4)]
    for place, tile in enumerate(tiles, 1):
        marks.append(Area(tile.polygon, FOCUS, 0, pick={"start": place}, name=f"Start {place}"))
    box = Box(0, centers[-1, 1] - 0.5, COLUMNS, 0)
    caption = f"✕: the {(~learned).sum()} that did not learn it" if failed else "all learned it"
    return Panel("starts", "The starts", box, marks, caption=caption)


def plane_panel(starts: Starts, place: int, regions: Regions) -> Panel:
    weights, constants = starts.weights[0][place, :2].T, starts.weights[0][place, 2]
    lengths = np.linalg.norm(weights, axis=1, keepdims=True)
    nearest, along = (
        -constants[:, None] * weights / lengths**2,
        weights[:, ::-1] * (1, -1) / lengths,
    )
    reach = 2 * centered(np.array(PLANE.x_max))
    ends = (np.stack([nearest - reach * along, nearest + reach * along], axis=1) + 1) / 2
    marks = [
        *region_marks(regions),
        Line(ends, MUTED, 2.4, "dash"),
        *class_dots(CORNERS * 1.0, ODD, 20),
    ]
    x, y = (Axis(title, ticks={0: "0", 1: "1"}) for title in ("First bit", "Second bit"))
    return Panel("plane", f"Start {place + 1}", PLANE, marks, (x, y))


def losses_panel(starts: Starts, picked: int) -> Panel:
    steps = np.arange(0, len(starts.losses), 3)
    plot = Plot(Scale("Step", 0, len(starts.losses)), Scale("Log loss", 0, 1))
    curves = np.array([plot.spots(steps, losses) for losses in starts.losses[steps].T])
    plot.marks += [Line(curves, MUTED, 1.4, opacity=0.7), Line(curves[picked], FOCUS, 4)]
    caption = f"start {picked + 1} ends at {starts.losses[-1, picked]:.2f}"
    return plot.panel("losses", "Training", caption=caption)


def table_panel(hidden: Matrix, answers: Matrix, twins: Sequence[int]) -> Panel:
    """A row for each input: its class, what each hidden unit answers, and the final answer."""
    bands = [shapely.box(0, -row - 1.45, 1, -row - 0.55) for row in twins]
    marks: list[Mark] = [Area(band, FOCUS, 0.16, name="Inputs that look alike") for band in bands]
    headings = (0.15, "Input"), (0.56, "Hidden units"), (0.9, "P(odd)")
    marks += [Label(x, 0, words, MUTED, 17, bold=True) for x, words in headings]
    for row, (bits, odd) in enumerate(zip(CORNERS, ODD.astype(int), strict=True)):
        y, words = -row - 1, f"{input_text(bits)}: {CLASS_NAMES[odd]}"
        marks += [
            Label(0.04, y, words, CLASS_COLORS[odd], 19, "start", True),
            *_answers(hidden[row], y),
            Label(0.9, y, percent(round(answers[row], 2)), INK, 19, bold=True),
        ]
    return Panel("table", "Inside it", Box(0, -4.6, 1, 0.5), marks, aspect=2)


def _answers(values: Matrix, y: float) -> list[Mark]:
    """As numbers or, where those would not fit, as bars that go up or down from zero."""
    xs = np.linspace(0.3, 0.8, 2 * len(values) + 1)[1::2]
    if len(values) <= MOST_NUMBERS:
        texts = (decimal(value, 1) for value in values)
        return [Label(x, y, text, INK, 19) for x, text in zip(xs, texts, strict=True)]
    bars = shapely.box(xs - 0.02, y, xs + 0.02, y + 0.4 * values)
    return [Area(bars, INK, 0.7), Line([(0.3, y), (0.8, y)], MUTED, 1)]
