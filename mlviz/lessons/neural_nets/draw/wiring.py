"""A network whose every unit is a small picture of what it answers all over the plane."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, PAPER, SAMPLE
from mlviz.figures.tiles import rectangles
from mlviz.geometry.lattice import above_each
from mlviz.learners.columns import Matrix
from mlviz.lessons.neural_nets.compute.network import Layer
from mlviz.wording import shortened

BOX = Box(0, -0.2, 10, 8.7)
HEIGHT = 8
# A picture is tinted once more above each of these shares of its unit's range.
LEVELS = np.array([0.1, 0.3, 0.5, 0.7, 0.9])
WIDTHS = np.array([0.6, 1.2, 2, 3, 4.2, 6])
# A weight gets the next width past each of these sizes.
SIZES = np.array([0.25, 0.6, 1.2, 2.4, 4.8])
LEGEND = [
    Key("high answer", SAMPLE, "ramp"),
    Key("weight above 0", MUTED),
    Key("below 0", MUTED, "dash"),
]
Place = tuple[int, int]


def shades(xs: Matrix, ys: Matrix, shares: Matrix, color: str) -> list[Mark]:
    return [Area(shape, color, 0.24) for shape in above_each(xs, ys, shares, LEVELS)]


def _pictures(centers: Matrix, size: Matrix, shares: Matrix, color: str) -> list[Mark]:
    """`shares` is units x rows x columns. They are traced as one grid, with a gap after each."""
    _, rows, columns = shares.shape
    values = np.pad(shares, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan)
    xs = centers[:, 0, None] + size[0] * np.linspace(-0.5, 0.5, columns)
    ys = centers[:, 1, None] + size[1] * (np.arange(rows + 1) / (rows - 1) - 0.5)
    return shades(xs.repeat(rows + 1, axis=0), ys.ravel(), values.reshape(-1, columns), color)


def _wires(ends: Matrix, weights: Matrix, color: str, opacity: float) -> list[Mark]:
    """One mark for each width and sign, since a large network has hundreds of weights."""
    kinds = (SIZES.searchsorted(np.abs(weights)) + 1) * np.where(weights < 0, -1, 1)
    return [
        Line(ends[kinds == k], color, WIDTHS[abs(k) - 1], "solid" if k > 0 else "dash", opacity)
        for k in np.unique(kinds).tolist()
    ]


def _layout(counts: Sequence[int], aspect: float) -> tuple[list[Matrix], Matrix]:
    """Each column's centers, and the pictures' size. The rest of the width is for wires."""
    height = min(0.86 * HEIGHT / max(counts), min(2.1, 5.6 / len(counts)) / max(aspect, 1.3))
    width = aspect * height
    xs = np.linspace(width / 2 + 0.05, BOX.x_max - width / 2 - 0.05, len(counts))
    centers = []
    for x, count in zip(xs, counts, strict=True):
        # The inputs and the classes have their names under them.
        pitch = min(HEIGHT / count, height + (1.1 if x in (xs[0], xs[-1]) else 0.8))
        ys = HEIGHT / 2 - pitch * (np.arange(count) - (count - 1) / 2)
        centers.append(np.column_stack([np.full(count, x), ys]))
    return centers, np.array([width, height])


def network_panel(
    plane: Plane, layers: Sequence[Layer], shares: Sequence[Matrix], picked: Place | None
) -> Panel:
    """`shares` has, for each column of units from the inputs on, each unit's picture."""
    centers, size = _layout([len(each) for each in shares], plane.box.size[0] / plane.box.size[1])
    ends, weights, lit = [], [], []
    for column, layer in enumerate(layers):
        to, start = np.indices(layer.weights.shape).reshape(2, -1)
        out = np.array([size[0] / 2, 0])
        ends.append(np.stack([centers[column][start] + out, centers[column + 1][to] - out], axis=1))
        weights.append(layer.weights.ravel())
        own, unit = picked or (-2, 0)
        lit.append(((own == column) & (start == unit)) | ((own == column + 1) & (to == unit)))
    all_ends, all_weights, is_lit = map(np.concatenate, (ends, weights, lit))
    marks = [
        *_wires(all_ends[~is_lit], all_weights[~is_lit], MUTED, 0.3 if picked else 0.95),
        *_wires(all_ends[is_lit], all_weights[is_lit], FOCUS, 0.9),
        Area(rectangles(np.vstack(centers), *size), PAPER, 1),
        *_pictures(np.vstack(centers[:-1]), size, np.concatenate(shares[:-1]), SAMPLE),
    ]
    for c, share in enumerate(shares[-1]):
        marks += _pictures(centers[-1][c : c + 1], size, share[None], CLASS_COLORS[c])
    frames = shapely.boundary(rectangles(np.vstack(centers), *size))
    marks.append(Line(shapely.multilinestrings(frames), INK, 1, opacity=0.6))
    marks += _buttons(centers, size, picked) + _names(plane, centers, size)
    return Panel("network", "", BOX, marks)


def _buttons(centers: Sequence[Matrix], size: Matrix, picked: Place | None) -> list[Mark]:
    return [
        Area(
            frame,
            FOCUS,
            0,
            FOCUS if (column, unit) == picked else None,
            3,
            {"unit": "" if (column, unit) == picked else f"{column}.{unit + 1}"},
            f"Unit {unit + 1} of hidden layer {column}",
        )
        for column in range(1, len(centers) - 1)
        for unit, frame in enumerate(rectangles(centers[column], *size))
    ]


def _names(plane: Plane, centers: Sequence[Matrix], size: Matrix) -> list[Mark]:
    hidden = len(centers) - 2
    heads = [
        "Inputs",
        *(f"Layer {n + 1}" if hidden > 1 else "Hidden units" for n in range(hidden)),
        "Classes",
    ]
    marks: list[Mark] = [
        Label(column[0, 0], HEIGHT + 0.4, head, MUTED, 17)
        for column, head in zip(centers, heads, strict=True)
    ]
    inputs = [feature.name for feature in plane.features]
    # A long name would run into the first layer.
    names = inputs if max(map(len, inputs)) <= 6 else ["across", "up"], plane.class_names
    for column, own, side in zip((centers[0], centers[-1]), names, (-1, 1), strict=True):
        # Many classes leave no room under their pictures.
        drop = size[1] / 2 + 0.27 if len(own) <= 5 else size[1] / 2 - 0.2
        for (x, y), name in zip(column, own, strict=True):
            label = Label(x, y - drop, shortened(name, 14), INK, 17, bold=True)
            outer = replace(label, x=x + side * size[0] / 2, anchor="end" if side > 0 else "start")
            marks.append(label if len(name) <= 3 else outer)
    return marks
