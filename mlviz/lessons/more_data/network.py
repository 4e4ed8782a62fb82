"""Rules learned from the examples, and the neural network that is made from them."""

from dataclasses import replace

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_axes, plane_panel, region_marks
from mlviz.figures.scene import Handle, Key, Line, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.learners.columns import Matrix
from mlviz.lessons.more_data.compute.rules_to_network import RulesAndNetwork
from mlviz.lessons.more_data.draw import rules as draw
from mlviz.lessons.more_data.settings import Settings
from mlviz.wording import named

SETUP = (
    "Each rule that C4.5 learned became a unit of a neural network. "
    "Drag the pink dot, or add examples to change the rules."
)
SETUP_WITHOUT_RULES = (
    "C4.5 found no rule worth keeping here, so the network holds only the default. "
    "Try adding examples."
)
UNITS = (
    "Each unit adds up what its wires bring. An earlier rule outweighs all later ones of another "
    "class, and the class with the largest sum wins."
)
LEGEND = [Key("firing", FOCUS), Key("adds", MUTED), Key("subtracts", MUTED, "dash")]


def run(settings: Settings) -> Result[RulesAndNetwork] | NothingToLearn:
    plane = settings.plane
    numbers: Numbers = {"examples": len(plane.points)}
    if not len(plane.points):
        return NothingToLearn(plane, numbers, "There are no examples to learn rules from yet.")
    models = RulesAndNetwork.of(plane)
    rules, network, names = models.rules, models.network, plane.class_names
    numbers |= {
        "rules": [
            f"if {draw.rule_words(plane, rule)} then {names[rule.label]}" for rule in rules.rules_
        ],
        "default": names[rules.default_],
        "weights": [layer.tolist() for layer in network.weights_],
        "constants": [layer.tolist() for layer in network.constants_],
        "spots_agreed": models.spots_agreed,
        "spots_checked": models.spots_checked,
    }
    return Result(models, numbers)


def _plane_panel(plane: Plane, models: RulesAndNetwork, query: Matrix, met: list[bool]) -> Panel:
    marks = region_marks(models.regions)
    if any(met):
        deciding = models.rules.rules_[met.index(True)]
        marks.append(Line(draw.rule_region(deciding, plane.box).boundary, FOCUS, 3))
    marks += [examples(plane), Handle(query[0], query[1], ("query_x", "query_y"))]
    axes = tuple(
        axis if axis.title == letter else replace(axis, title=f"{letter}: {axis.title}")
        for letter, axis in zip(draw.LETTERS, plane_axes(plane), strict=True)
    )
    # Rules measure no distances, so any plane may be drawn in this shape.
    return plane_panel("plane", "Examples", plane, marks, axes=axes, aspect=0.8)


def _finding(plane: Plane, models: RulesAndNetwork, query: Matrix, met: list[bool]) -> str:
    rules_say, network_says = (
        plane.class_names[model.predict(query[None])[0]] for model in (models.rules, models.network)
    )
    by = f"Rule {met.index(True) + 1}" if any(met) else "No rule is met, so the default"
    agreed, checked = models.spots_agreed, models.spots_checked
    where = "every possible input" if agreed == checked else f"{agreed:,} of {checked:,} spots"
    said = f"{by} says {named(rules_say)}, and the network says {named(network_says)}."
    return f"{said} They agree on {where}."


def show(settings: Settings, result: Result[RulesAndNetwork]) -> View:
    plane, models = settings.plane, result.value
    query = np.clip([settings.query_x, settings.query_y], plane.bounds[:2], plane.bounds[2:])
    rules, met = models.rules.rules_, models.rules_met(query)
    panels = [
        _plane_panel(plane, models, query, met),
        draw.list_panel(plane, rules, models.rules.default_, met),
        draw.network_panel(plane, models.network, query),
    ]
    notes = [UNITS]
    if rules:
        notes.append(
            f"Rules and network were compared at {models.spots_checked:,} spots: on every "
            "threshold, and in every cell between them."
        )
    if len(rules) > draw.MOST_RULES:
        notes.insert(
            0, f"Only {draw.MOST_RULES} of the {len(rules)} rules are drawn; all are used."
        )
    finding = _finding(plane, models, query, met)
    scene = Scene(panels, f"Rules beside their network. {finding}", LEGEND)
    return View(SETUP if rules else SETUP_WITHOUT_RULES, scene, finding, notes)
