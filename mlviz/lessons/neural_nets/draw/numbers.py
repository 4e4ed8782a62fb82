"""A tiny network with its numbers written on it, as far as one example's trip has come."""

from collections.abc import Sequence

import numpy as np

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK, MUTED, PAPER, SAMPLE
from mlviz.figures.tiles import disc
from mlviz.lessons.neural_nets.compute.one_example import Trace
from mlviz.wording import decimal, percents, shortened

INPUTS, HIDDEN, OUTPUTS, OUTPUT_BLAME, HIDDEN_BLAME, SLOPES, STEPPED = range(7)
XS, YS, RADIUS = (1, 6, 11), (5, 1.7), 0.8
# The layer of weights that each stage works with.
AT_WORK = {HIDDEN: [0], OUTPUTS: [1], HIDDEN_BLAME: [1], SLOPES: [0, 1], STEPPED: [0, 1]}


def _weights(trace: Trace, stage: int) -> list[Mark]:
    marks: list[Mark] = []
    shown = {SLOPES: trace.slopes, STEPPED: trace.new_layers}.get(stage, trace.layers)
    for column, (layer, written) in enumerate(zip(trace.layers, shown, strict=True)):
        at_work = column in AT_WORK.get(stage, ())
        color = (FOCUS if stage in (HIDDEN_BLAME, SLOPES) else SAMPLE) if at_work else MUTED
        digits, ink = (2 if stage >= SLOPES else 1), FOCUS if stage == SLOPES else INK
        for (to, start), weight in np.ndenumerate(layer.weights):
            ends = np.array([(XS[column], YS[start]), (XS[column + 1], YS[to])])
            x, y = ends[0] + (0.5 if to == start else 0.7) * (ends[1] - ends[0])
            words = decimal(written.weights.item(to, start), digits)
            dash, aside = "solid" if weight >= 0 else "dash", (0, 14 if y > np.mean(YS) else -14)
            marks.append(Line(ends, color, 1.2 + 1.6 * abs(weight), dash, 0.8))
            marks.append(Label(x - 0.25 * (to != start), y, words, ink, 19, bold=True, shift=aside))
        for to, offset in enumerate(written.offsets):
            y = YS[to] + (1.15 if to == 0 else -1.15)
            marks.append(Label(XS[column + 1], y, f"offset {decimal(offset, digits)}", ink, 16))
    return marks


def _units(column: int, words: Sequence[str], colors: Sequence[str]) -> list[Mark]:
    marks: list[Mark] = []
    for y, own, color in zip(YS, words, colors, strict=True):
        unit = disc(RADIUS, (XS[column], y))
        marks += [Area(unit, PAPER, 1), Area(unit, color, 0.25, color, 2)]
        marks.append(Label(XS[column], y, own, INK, 21, bold=True))
    return marks


def numbers_panel(plane: Plane, trace: Trace, stage: int) -> Panel:
    blank, after = ("", ""), stage == STEPPED
    hidden = [*map(decimal, trace.hidden)] if HIDDEN <= stage < STEPPED else blank
    shares = percents(trace.new_probabilities if after else trace.probabilities)
    marks = [
        *_weights(trace, stage),
        *_units(0, [decimal(value, 1) for value in trace.inputs], (SAMPLE, SAMPLE)),
        *_units(1, hidden, (SAMPLE, SAMPLE)),
        *_units(2, shares if stage >= OUTPUTS else blank, CLASS_COLORS[:2]),
    ]
    for unit, (y, side) in enumerate(zip(YS, (1, -1), strict=True)):
        name, feature = (
            shortened(plane.class_names[unit], 10),
            shortened(plane.features[unit].name, 12),
        )
        marks.append(Label(XS[0], y + 1.15 * side, feature, INK, 18, bold=True))
        marks.append(Label(XS[2], y - 1.12 * side, name, CLASS_COLORS[unit], 19, bold=True))
        for column, since in ((1, HIDDEN_BLAME), (2, OUTPUT_BLAME)):
            if since <= stage < STEPPED:
                blame = f"blame {decimal(trace.blames[column - 1][unit])}"
                marks.append(Label(XS[column], y + 1.7 * side, blame, FOCUS, 19, bold=True))
    on_lines = {SLOPES: "the loss's slope along each weight", STEPPED: "the new weights"}
    title = f"On the lines: {on_lines.get(stage, 'the weights')}"
    return Panel("numbers", title, Box(-0.3, -0.4, 12.3, 7.1), marks)
