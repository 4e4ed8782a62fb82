"""A list of rules beside the network made from it, row by row, with one input traced through both.

Both are drawn in the unit square, which their panels stretch.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Dots, Label, Line, Mark
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, INK, MUTED, PAPER
from mlviz.geometry.box import Box
from mlviz.learners.c45_rules import Rule
from mlviz.learners.columns import Matrix
from mlviz.learners.rule_network import RuleNetwork

MOST_RULES = 8
LETTERS = "xy"
TOP = 0.92
# Where the inputs, tests, rules and classes stand.
COLUMNS = (0.04, 0.25, 0.6, 0.93)
TEST_HALF_WIDTH = 0.105


def figure(value: float, digits: int = 3) -> str:
    words = f"{value:,.0f}" if 1000 <= abs(value) < 1e7 else f"{value + 0:.{digits}g}"
    return words.replace("-", "−")


def condition_words(plane: Plane, feature: int, relation: str, code: float) -> str:
    return f"{LETTERS[feature]} {relation} {figure(plane.features[feature].in_units(code), 4)}"


def rule_words(plane: Plane, rule: Rule) -> str:
    return " and ".join(
        condition_words(plane, c.feature, c.relation, c.code) for c in rule.conditions
    )


def drawn_rules(met: Sequence[bool]) -> list[int]:
    """Of a long list, the rules that the input meets, and then the first ones."""
    return sorted(sorted(range(len(met)), key=lambda i: not met[i])[:MOST_RULES])


def rule_ground(rule: Rule, box: Box) -> shapely.Geometry:
    """The part of the box that meets the rule."""
    edges = list(box)
    for c in rule.conditions:
        cut = 0.5 if c.relation == "=" else c.code
        if c.relation == ">" or (c.relation == "=" and c.code):
            edges[c.feature] = max(edges[c.feature], cut)
        else:
            edges[c.feature + 2] = min(edges[c.feature + 2], cut)
    return shapely.box(*edges)


def _heights(count: int) -> Matrix:
    return TOP * (1 - (np.arange(count) + 0.5) / max(count, 1))


def list_marks(
    plane: Plane, rules: Sequence[Rule], default: int, met: Sequence[bool]
) -> list[Mark]:
    shown = drawn_rules(met)
    rows = [(f"{i + 1}. {rule_words(plane, rules[i])}", rules[i].label, met[i]) for i in shown]
    rows.append(("otherwise", default, not any(met)))
    first = [lit for _, _, lit in rows].index(True)
    half = 0.46 * TOP / len(rows)
    marks: list[Mark] = [
        Label(0.03, 0.97, "if", MUTED, 17, "start"),
        Label(0.98, 0.97, "then", MUTED, 17, "end"),
    ]
    for place, (y, (words, label, lit)) in enumerate(zip(_heights(len(rows)), rows, strict=True)):
        if lit:
            row = shapely.box(0.008, y - half, 0.992, y + half)
            marks.append(Area(row, FOCUS, 0.12, FOCUS if place == first else None, 2))
        parts = words.split(" and ")
        lines = [
            " and ".join(parts[:2]),
            *(["and " + " and ".join(parts[2:])] if parts[2:] else []),
        ]
        size = min(20 if len(lines) == 1 else 17, 560 / max(map(len, lines)))
        for k, line in enumerate(lines):
            shift = (16 * k, 15 * ((len(lines) - 1) / 2 - k))
            marks.append(Label(0.03, y, line, INK, size, "start", place == first, shift))
        marks.append(Dots([(0.92, y)], CLASS_COLORS[label], CLASS_SHAPES[label], 15))
    return marks


def _wires(starts: Matrix, ends: Matrix, weights: Matrix, sending: Any) -> list[Mark]:
    """Live wires go on top. A weight of 0 is no wire."""
    marks: list[Mark] = []
    for i, j in sorted(np.argwhere(weights).tolist(), key=lambda pair: bool(sending[pair[0]])):
        color, opacity = (FOCUS, 0.95) if sending[i] else (MUTED, 0.55)
        width = 1.2 + 0.7 * bool(sending[i]) + min(np.log2(abs(weights[i, j])), 4)
        dash = "solid" if weights[i, j] > 0 else "dash"
        marks.append(Line([starts[i], ends[j]], color, width, dash, opacity))
    return marks


def network_marks(plane: Plane, network: RuleNetwork, sums: Sequence[Matrix]) -> list[Mark]:
    """`sums` are one input's, layer by layer."""
    passed, met, scores = sums[0] > 0, sums[1] > 0, sums[2]
    rules = drawn_rules(met.tolist())
    tests = np.flatnonzero(network.weights_[1][:, rules].any(axis=1))
    # The last row among the rules is the default, which is a bias.
    heights = _heights(2), _heights(len(tests)), _heights(len(rules) + 1), _heights(len(scores))
    inputs, boxes, units, outputs = (
        np.column_stack([np.full(len(y), x), y]) for x, y in zip(COLUMNS, heights, strict=True)
    )
    edge = np.array([TEST_HALF_WIDTH, 0])
    votes = np.vstack([network.weights_[2][rules], network.biases_[2]])
    marks: list[Mark] = [
        Label(x, 0.97, name, MUTED, 15)
        for x, name in zip(COLUMNS, ("in", "tests", "rules", "classes"), strict=True)
    ]
    marks += _wires(inputs, boxes - edge, network.weights_[0][:, tests], [True, True])
    marks += _wires(boxes + edge, units, network.weights_[1][np.ix_(tests, rules)], passed[tests])
    marks += _wires(units, outputs, votes, [*met[rules], True])
    for (x, y), letter in zip(inputs, LETTERS, strict=True):
        marks += [Dots([(x, y)], FOCUS, size=26), Label(x, y, letter, PAPER, 18, bold=True)]

    half = min(0.038, 0.44 * TOP / max(len(tests), 1))
    for (x, y), test in zip(boxes, tests, strict=True):
        feature, threshold = network.tests_[test]
        box = shapely.box(x - TEST_HALF_WIDTH, y - half, x + TEST_HALF_WIDTH, y + half)
        look, ink = ((FOCUS, 1), PAPER) if passed[test] else ((MUTED, 0.22), INK)
        words = condition_words(plane, feature, ">", threshold)
        size = min(16, 600 * half, 160 / len(words))
        marks += [Area(box, *look), Label(x, y, words, ink, size, bold=bool(passed[test]))]

    for (x, y), rule in zip(units, rules, strict=False):
        bias = figure(network.biases_[1][rule])
        marks += [
            Dots([(x, y)], FOCUS if met[rule] else MUTED, size=27),
            Label(x, y, f"{rule + 1}", PAPER, 17, bold=True),
            Area(shapely.Point(x, y).buffer(0.035), INK, 0, name=f"rule {rule + 1}: bias {bias}"),
        ]
    marks += [
        Dots(units[-1:], FOCUS, size=10),
        Label(*units[-1], "always", INK, 15, "end", shift=(-10, 0)),
    ]
    for start, row, live in zip(units, votes, [*met[rules], True], strict=True):
        end = outputs[row.argmax()]
        x, y = start + 0.25 * (end - start)
        marks.append(
            Label(
                x, y, f"+{row.max():g}", INK if live else MUTED, 16, bold=bool(live), shift=(0, 9)
            )
        )

    for place, ((x, y), label) in enumerate(zip(outputs, network.classes_, strict=True)):
        size = min(38, 280 / len(scores))
        if place == scores.argmax():
            marks.append(Dots([(x, y)], FOCUS, size=size + 10, hollow=True))
        marks += [
            Dots([(x, y)], CLASS_COLORS[label], size=size),
            Label(x, y, f"{scores[place]:g}", PAPER, 17, bold=True),
        ]
        if len(scores) <= 4:
            name = plane.class_names[label]
            name = name if len(name) <= 12 else f"{name[:11]}…"
            anchor = ("end", 26) if len(name) > 7 else ("middle", 0)
            marks.append(Label(x, y, name, INK, 15, anchor[0], shift=(anchor[1], -33)))
    return marks
