"""A list of rules beside the network made from it, row by row, with one input traced through both.

Both are drawn in the unit square, which their panels stretch.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.bars import UNIT
from mlviz.figures.diagrams import badge, wires
from mlviz.figures.scene import Area, Dots, Label, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, INK, MUTED, PAPER
from mlviz.learners.c45.rules import Rule
from mlviz.learners.columns import Matrix
from mlviz.learners.rules.network import RuleNetwork

MOST_RULES = 8
LETTERS = "xy"
TOP = 0.92
# Where the inputs, questions, rules and classes stand.
COLUMNS = (0.04, 0.21, 0.535, 0.92)
QUESTION_HALF_WIDTH, RULE_HALF_WIDTH = 0.09, 0.115
# The gap between a rule's unit and its wire, where the wire's weight is written.
WEIGHT_WIDTH = 0.085


def _number(value: float) -> str:
    return f"{value + 0:.12g}".replace("-", "−")


def condition_words(plane: Plane, feature: int, relation: str, code: float) -> str:
    """The threshold is rounded to about a pixel of the plane."""
    scale = plane.features[feature]
    extent = scale.span * plane.box.size[feature]
    value = round(float(scale.in_units(code)), max(0, 3 - math.ceil(math.log10(extent))))
    return f"{LETTERS[feature]} {relation} {_number(value)}"


def rule_words(plane: Plane, rule: Rule) -> str:
    return " and ".join(
        condition_words(plane, c.feature, c.relation, c.code) for c in rule.conditions
    )


def drawn_rules(met: Sequence[bool]) -> list[int]:
    """Of a long list, the rules that the input meets, and then the first ones."""
    return sorted(sorted(range(len(met)), key=lambda i: not met[i])[:MOST_RULES])


def rule_region(rule: Rule, box: Box) -> shapely.Geometry:
    """The part of the box that meets the rule."""
    return box.meeting(
        (c.feature, 0.5, bool(c.code))
        if c.relation == "="
        else (c.feature, c.code, c.relation == ">")
        for c in rule.conditions
    )


def _heights(count: int) -> Matrix:
    return TOP * (1 - (np.arange(count) + 0.5) / max(count, 1))


def list_panel(plane: Plane, rules: Sequence[Rule], default: int, met: Sequence[bool]) -> Panel:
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
    return Panel("rules", "The first rule met decides", UNIT, marks, aspect=0.75)


def _wires(starts: Matrix, ends: Matrix, weights: Matrix, sending: Any) -> list[Mark]:
    """Weights double from rule to rule, so their widths go by the logarithm."""
    widths = 1.2 + 0.7 * np.c_[sending] + np.log2(abs(weights).clip(1, 16))
    return wires(starts, ends, weights, widths, sending)


def _unit(spot: Matrix, half: tuple[float, float], words: str, firing: bool) -> list[Mark]:
    box = shapely.box(*(spot - half), *(spot + half))
    look, ink = ((FOCUS, 1), PAPER) if firing else ((MUTED, 0.22), INK)
    size = min(16, 600 * half[1], 1900 * half[0] / len(words))
    return [Area(box, *look), Label(spot[0], spot[1], words, ink, size, bold=firing)]


def _class_units(spots: Matrix, plane: Plane, classes: Any, scores: Matrix) -> list[Mark]:
    size, marks = min(38, 240 / len(scores)), list[Mark]()
    for place, ((x, y), label) in enumerate(zip(spots, classes, strict=True)):
        if place == scores.argmax():
            marks.append(Dots([(x, y)], FOCUS, size=size + 10, hollow=True))
        total = f"{scores[place]:g}"
        marks += badge((x, y), total, CLASS_COLORS[label], size, min(17, 1.7 * size / len(total)))
        if len(scores) <= 5:
            name = plane.class_names[label]
            name = name if len(name) <= 10 else f"{name[:9]}…"
            marks.append(Label(x, y, name, INK, 15, shift=(0, -32)))
    return marks


def network_panel(plane: Plane, network: RuleNetwork, query: Matrix) -> Panel:
    sums = network.sums(query)
    passed, met, scores = sums[0] > 0, sums[1] > 0, sums[2]
    rules = drawn_rules(met.tolist())
    asked = np.flatnonzero(network.weights_[1][:, rules].any(axis=1))
    # The last row among the rules is the default: a constant, drawn as a unit that always fires.
    heights = _heights(2), _heights(len(asked)), _heights(len(rules) + 1), _heights(len(scores))
    inputs, questions, units, outputs = (
        np.column_stack([np.full(len(y), x), y]) for x, y in zip(COLUMNS, heights, strict=True)
    )
    votes = np.vstack([network.weights_[2][rules], network.constants_[2]])
    firing = [*met[rules].tolist(), True]
    to_question, to_rule = np.array([[QUESTION_HALF_WIDTH, 0], [RULE_HALF_WIDTH, 0]])
    joins = network.weights_[1][asked][:, rules]
    marks: list[Mark] = [
        Label(x, 0.97, name, MUTED, 16)
        for x, name in zip(COLUMNS, ("in", "questions", "rules", "classes"), strict=True)
    ]
    marks += _wires(inputs, questions - to_question, network.weights_[0][:, asked], [True, True])
    marks += _wires(questions + to_question, units - to_rule, joins, passed[asked])
    marks += _wires(units + to_rule + (WEIGHT_WIDTH, 0), outputs, votes, firing)
    for spot, letter in zip(inputs, LETTERS, strict=True):
        marks += badge(spot, letter, FOCUS, 26, 18)

    half = min(0.038, 0.44 * TOP / max(len(asked), 1))
    for spot, question in zip(questions, asked, strict=True):
        feature, threshold = network.questions_[question]
        words = condition_words(plane, feature, ">", threshold)
        marks += _unit(spot, (QUESTION_HALF_WIDTH, half), words, bool(passed[question]))
    needs = [f"{rule + 1}. sum > {_number(-network.constants_[1][rule])}" for rule in rules]
    for spot, words, row, fires in zip(units, [*needs, "always"], votes, firing, strict=True):
        x, weight = spot[0] + RULE_HALF_WIDTH + WEIGHT_WIDTH / 2, f"+{row.max():g}"
        marks += _unit(spot, (RULE_HALF_WIDTH, 0.038), words, fires)
        size = min(16, 64 / len(weight))
        marks.append(Label(x, spot[1], weight, INK if fires else MUTED, size, bold=fires))
    marks += _class_units(outputs, plane, network.classes_, scores)
    return Panel("network", "The same rules as a network", UNIT, marks, aspect=1.45)
