"""A tree, rules, a linear threshold and a network, each with one shape traced through it.

The four are drawn in the unit square, which their panels stretch. `bits` are the shape's inputs.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.diagrams import badge, tree_places, wires
from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.figures.tiles import in_rows, rectangles
from mlviz.learners.rules.covering import CoveringRules, Rule, meets
from mlviz.learners.weights.perceptron import PocketPerceptron
from mlviz.lessons.concepts.compute.forms import FIRING, Forms, activations
from mlviz.lessons.concepts.compute.shapes import INPUTS, SHAPES
from mlviz.lessons.concepts.draw.shapes import shape_marks, sign

COLUMNS = (np.arange(len(INPUTS)) + 0.5) / len(INPUTS)
OPPOSITES = {"large": "small", "solid": "hollow"}


def picker_panel(forms: Forms, picked: int, picks: Sequence[Pick]) -> Panel:
    spots = in_rows(len(SHAPES), 9) * (1, 1.4) + (0, 5.9)
    x, y = spots.T
    cells = shapely.box(x - 0.48, y - 0.9, x + 0.48, y + 0.46)
    marks: list[Mark] = [
        Area(cells[~forms.seen], MUTED, 0.25),
        *shape_marks(SHAPES, spots, 0.76),
    ]
    for i, shape in enumerate(SHAPES):
        positive = bool(forms.labels[i])
        marks += [
            Area(cells[i], FOCUS, 0, FOCUS if i == picked else None, 3, picks[i], " ".join(shape)),
            Label(x[i], y[i] - 0.62, sign(positive), INK if positive else MUTED, 19, bold=positive),
        ]
    return Panel("shapes", "Click a shape", Box(-0.05, 0, 9.05, 5.75), marks)


def tree_marks(model: Any, bits: Any) -> list[Mark]:
    tree = model.tree_
    path = set(model.decision_path([bits]).indices)
    forks = np.column_stack([tree.children_left, tree.children_right])
    places = tree_places(0, lambda node: forks[node][forks[node] >= 0])
    leaves, deepest = np.flatnonzero(tree.children_left < 0), tree.max_depth
    x = {node: 0.03 + 0.94 * place.middle / len(leaves) for node, place in places.items()}
    y = {node: 0.93 - 0.84 * place.depth / deepest for node, place in places.items()}
    size = 18 if len(leaves) <= 6 else 15 if len(leaves) <= 12 else 12
    marks: list[Mark] = []
    for node in range(tree.node_count):
        color = FOCUS if node in path else INK
        if node in leaves:
            answer = sign(model.classes_[tree.value[node].argmax()])
            fill = FOCUS if node in path else MUTED
            marks += badge((x[node], y[node]), answer, fill, size + 4, size + 3)
            continue
        question = f"{INPUTS[tree.feature[node]]}?"
        marks.append(Label(x[node], y[node], question, color, size, bold=node in path))
        for child, word in (tree.children_right[node], "yes"), (tree.children_left[node], "no"):
            end = y[child] + (0 if child in leaves else 0.045)
            edge = np.array([(x[node], y[node] - 0.045), (x[child], end)])
            marks.append(Line(edge, *((FOCUS, 3.5) if child in path else (MUTED, 1.5))))
            # A deep tree has room for these words only at its root.
            if node == 0 or deepest <= 3:
                shift = (17 if word == "yes" else -15, 5)
                across, up = edge.mean(axis=0)
                marks.append(Label(across, up, word, MUTED, size - 2, shift=shift))
    return marks


def rule_words(rule: Rule) -> str:
    return " and ".join(
        INPUTS[i] if value else OPPOSITES.get(INPUTS[i], f"not {INPUTS[i]}")
        for i, value in rule.items()
    )


def rules_marks(model: CoveringRules, bits: Any) -> list[Mark]:
    fired = [bool(meets(bits[None], rule)[0]) for rule in model.rules_]
    lines = [*(f"+  if {rule_words(rule)}" for rule in model.rules_), "−  otherwise"]
    drop = min(0.2, 0.96 / len(lines))
    size = min(22, 200 * drop, 760 / max(map(len, lines)))
    marks: list[Mark] = []
    for place, (line, lit) in enumerate(zip(lines, [*fired, not any(fired)], strict=True)):
        y = 0.96 - drop * (place + 0.5)
        if lit:
            marks.append(Area(rectangles((0.5, y), 1, 0.9 * drop), FOCUS, 0.12))
        marks.append(Label(0.03, y, line, FOCUS if lit else INK, size, "start", lit))
    return marks


def _input_names(bits: Any) -> list[Mark]:
    return [
        Label(x, 0.92, name, FOCUS if on else MUTED, 15, bold=bool(on))
        for x, name, on in zip(COLUMNS, INPUTS, bits, strict=True)
    ]


def _minus(value: Any) -> str:
    return str(value).replace("-", "−")


def linear_marks(model: PocketPerceptron, bits: Any) -> list[Mark]:
    weights = model.weights_
    low, high = min(weights.min(), 0), max(weights.max(), 0)
    unit = 0.4 / max(high - low, 1)
    zero = 0.32 - low * unit
    marks = [*_input_names(bits), Line([(0.01, zero), (0.99, zero)], MUTED, 1)]
    for x, weight, on in zip(COLUMNS, weights, bits, strict=True):
        top, color = zero + weight * unit, FOCUS if on else MUTED
        shift = (0, 10 if weight >= 0 else -10)
        marks += [
            Area(shapely.box(x - 0.035, zero, x + 0.035, top), color, 0.9 if on else 0.4),
            Label(x, top, _minus(weight), color, 16, bold=bool(on), shift=shift),
        ]
    terms = " + ".join(map(str, weights[bits == 1])).replace("+ -", "− ")
    total = int(weights @ bits)
    side = "above" if total > model.threshold_ else "not above"
    sum_ = _minus(f"{terms} = {total}, {side} the threshold of {model.threshold_}")
    return [*marks, Label(0.5, 0.08, sum_, size=17, bold=True)]


def network_marks(model: Any, bits: Any) -> list[Mark]:
    hidden, output = activations(model, bits)
    inputs = np.column_stack([COLUMNS, np.full(len(COLUMNS), 0.81)])
    middle = np.column_stack([np.linspace(0.25, 0.75, len(hidden)), np.full(len(hidden), 0.4)])
    last = np.array([(0.5, 0.1)])
    marks = _input_names(bits)
    layers = zip((inputs, middle), (middle, last), model.coefs_, (bits, hidden), strict=True)
    for starts, ends, weights, sent in layers:
        widths = 0.3 + 3.5 * abs(weights) / abs(weights).max()
        marks += wires(starts, ends, weights, widths, sent > FIRING)
    marks += [Dots(inputs[bits == 0], MUTED, size=10), Dots(inputs[bits == 1], FOCUS, size=13)]
    for spot, value in zip([*middle, *last], [*hidden, output], strict=True):
        marks += badge(spot, f"{value:.2f}", FOCUS if value > FIRING else MUTED, 35, 15)
    side = f"above {FIRING}" if output > FIRING else f"not above {FIRING}"
    if output > FIRING == round(float(output), 2):
        side = f"a hair {side}"
    return [*marks, Label(0.5, 0.08, side, size=17, anchor="start", bold=True, shift=(26, 0))]
