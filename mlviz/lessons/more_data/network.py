"""Rules learned from the examples, and the neural network that is made from them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_editor, region_marks
from mlviz.figures.scene import Axis, Examples, Handle, Key, Line, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame import sources
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.learners.columns import Matrix
from mlviz.lessons.more_data.compute.rule_rewriting import Rewriting
from mlviz.lessons.more_data.draw import rule_network as draw
from mlviz.lessons.more_data.settings import Settings
from mlviz.wording import counted

SETUP = (
    "C4.5 learned these rules, and each became a unit of a neural network. "
    "Drag the pink query, or add examples to change the rules."
)
UNITS = (
    "Each unit adds up what its wires bring. An earlier rule outweighs all later ones of another "
    "class, and the class with the largest sum wins."
)
LEGEND = [
    Key("firing", FOCUS),
    Key("adds", MUTED),
    Key("subtracts", MUTED, "dash"),
]
UNIT_SQUARE = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class Result:
    base: Plane
    plane: Plane
    rewriting: Rewriting | None
    numbers: Numbers


def run(settings: Settings) -> Result:
    base = sources.base_plane(settings)
    plane = base.edited(settings.points)
    numbers: Numbers = {"examples": len(plane.points)}
    if not len(plane.points):
        return Result(base, plane, None, numbers)
    rewriting = Rewriting.of(plane)
    rules, network, names = rewriting.rules, rewriting.network, plane.class_names
    numbers |= {
        "rules": [
            f"if {draw.rule_words(plane, rule)} then {names[rule.label]}" for rule in rules.rules_
        ],
        "default": names[rules.default_],
        "weights": [layer.tolist() for layer in network.weights_],
        "constants": [layer.tolist() for layer in network.constants_],
        "spots_agreed": rewriting.spots_agreed,
        "spots_checked": rewriting.spots_checked,
    }
    return Result(base, plane, rewriting, numbers)


def _plane_panel(plane: Plane, query: Matrix, marks: Sequence[Mark]) -> Panel:
    x, y = (
        Axis(letter if f.name == letter else f"{letter}: {f.name}", float(f.low), float(f.span))
        for letter, f in zip(draw.LETTERS, plane.features, strict=True)
    )
    handle = Handle(query[0], query[1], ("query_x", "query_y"))
    return Panel(
        "plane",
        "Examples",
        Box(*plane.bounds),
        [*marks, Examples(plane.points, plane.classes), handle],
        (x, y),
        # Rules measure no distances, so any plane may be drawn in this shape.
        aspect=0.8,
        note="" if len(plane.points) else "Click to add an example.",
        fitted=len(plane.points),
    )


def _finding(plane: Plane, rewriting: Rewriting, query: Matrix, met: list[bool]) -> str:
    rules_say, network_says = (
        plane.class_names[model.predict(query[None])[0]]
        for model in (rewriting.rules, rewriting.network)
    )
    by = f"Rule {met.index(True) + 1}" if any(met) else "No rule is met, so the default"
    agreed, checked = rewriting.spots_agreed, rewriting.spots_checked
    where = "every possible input" if agreed == checked else f"{agreed:,} of {checked:,} spots"
    return f"{by} says {rules_say}, and the network says {network_says}. They agree on {where}."


def show(settings: Settings, result: Result) -> View:
    editor, plane, rewriting = plane_editor("points", result.base), result.plane, result.rewriting
    query = np.clip([settings.query_x, settings.query_y], plane.bounds[:2], plane.bounds[2:])
    if rewriting is None:
        scene = Scene([_plane_panel(plane, query, [])], "An empty plane.", editor=editor)
        return View(SETUP, scene, "There are no examples to learn rules from yet.")
    rules, met = rewriting.rules.rules_, rewriting.rules_met(query)
    marks = region_marks(rewriting.regions)
    if any(met):
        ground = draw.rule_ground(rules[met.index(True)], Box(*plane.bounds))
        marks.append(Line(ground.boundary, FOCUS, 3))
    panels = [
        _plane_panel(plane, query, marks),
        Panel(
            "rules",
            "The first rule met decides",
            UNIT_SQUARE,
            draw.list_marks(plane, rules, rewriting.rules.default_, met),
            aspect=0.75,
        ),
        Panel(
            "network",
            "The same rules as a network",
            UNIT_SQUARE,
            draw.network_marks(plane, rewriting.network, rewriting.network.sums(query)),
            aspect=1.45,
        ),
    ]
    notes = [
        UNITS,
        f"Rules and network were compared at {counted(rewriting.spots_checked, 'spot')}: on every "
        "threshold, and in every cell between them.",
        *plane.notes,
    ]
    if len(rules) > draw.MOST_RULES:
        notes.insert(
            0, f"Only {draw.MOST_RULES} of the {len(rules)} rules are drawn; all are used."
        )
    if not rules:
        notes.insert(0, "C4.5 found no rule worth keeping here, so only the default is left.")
    finding = _finding(plane, rewriting, query, met)
    scene = Scene(panels, f"Rules beside their network. {finding}", LEGEND, editor, columns=3)
    return View(SETUP, scene, finding, notes)
