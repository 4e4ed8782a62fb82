"""Rules learned from the examples, and the neural network that is made from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from mlviz.data.plane import Plane
from mlviz.experiments.rule_rewriting import Rewriting
from mlviz.figures import rule_network as draw
from mlviz.figures.planes import class_areas, plane_sheet
from mlviz.figures.scene import Axis, Examples, Handle, Key, Line, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, INK
from mlviz.geometry.box import Box
from mlviz.geometry.regions import borders
from mlviz.learners.columns import Matrix
from mlviz.lessons import sources
from mlviz.lessons.lesson import Numbers, View
from mlviz.lessons.more_data.settings import Settings
from mlviz.lessons.wording import counted

SETUP = (
    "C4.5 learned these rules, and each became a unit of a neural network. "
    "Drag the pink input, or add examples to change the rules."
)
UNITS = (
    "A unit fires when its weighted inputs and its bias add up to more than 0. An earlier rule "
    "outweighs all later ones of another class, and the largest sum wins."
)
LEGEND = [
    Key("firing", FOCUS),
    Key("weight −1", INK, "dash"),
    Key("network's frontier", INK),
]
UNIT_SQUARE = Box(0, 0, 1, 1)


@dataclass(frozen=True)
class Result:
    base: Plane
    plane: Plane
    query: Matrix
    rewriting: Rewriting | None
    sums: Sequence[Matrix]
    numbers: Numbers


# Dragging the input must not refit. Rules last only as long as `sources` keeps their plane.
_latest: WeakKeyDictionary[Plane, tuple[str, Rewriting]] = WeakKeyDictionary()


def _rewriting(base: Plane, plane: Plane, drawing: str) -> Rewriting:
    kept = _latest.get(base)
    if kept is None or kept[0] != drawing:
        kept = _latest[base] = drawing, Rewriting.of(plane)
    return kept[1]


def run(settings: Settings) -> Result:
    base = sources.base_plane(settings)
    plane = base.edited(settings.points)
    query = np.clip([settings.query_x, settings.query_y], base.bounds[:2], base.bounds[2:])
    numbers: Numbers = {"examples": len(plane.points)}
    if not len(plane.points):
        return Result(base, plane, query, None, (), numbers)
    rewriting = _rewriting(base, plane, settings.points)
    rules, network, names = rewriting.rules, rewriting.network, plane.class_names
    sums = network.sums(query)
    numbers |= {
        "rules": [
            f"if {draw.rule_words(plane, rule)} then {names[rule.label]}" for rule in rules.rules_
        ],
        "default": names[rules.default_],
        "tests": len(network.tests_),
        "weights": [layer.tolist() for layer in network.weights_],
        "biases": [layer.tolist() for layer in network.biases_],
        "input": [float(f.in_units(c)) for f, c in zip(plane.features, query, strict=True)],
        "rules_met": [
            all(bool(c.holds(_as_read(c.relation, query[c.feature]))) for c in rule.conditions)
            for rule in rules.rules_
        ],
        "class_sums": sums[-1].tolist(),
        "rules_say": names[rules.predict(query[None])[0]],
        "network_says": names[network.predict(query[None])[0]],
        "spots_agreed": rewriting.agreement[0],
        "spots_checked": rewriting.agreement[1],
    }
    return Result(base, plane, query, rewriting, sums, numbers)


def _as_read(relation: str, value: Matrix) -> Matrix:
    """C4.5 takes a feature of only 0 and 1 to be Boolean, and rounds any other value of it."""
    return np.asarray(value > 0.5 if relation == "=" else value, dtype=float)


def _plane_panel(result: Result, marks: Sequence[Mark]) -> Panel:
    plane = result.plane
    x, y = (
        Axis(letter if f.name == letter else f"{letter}: {f.name}", float(f.low), float(f.span))
        for letter, f in zip(draw.LETTERS, plane.features, strict=True)
    )
    handle = Handle(result.query[0], result.query[1], ("query_x", "query_y"))
    return Panel(
        "plane",
        "Examples",
        Box(*plane.bounds),
        [*marks, Examples(plane.points, plane.classes), handle],
        (x, y),
        # Rules measure no distances, so any plane may be drawn in this shape.
        aspect=0.85,
        note="" if len(plane.points) else "Click to add an example.",
        fitted=len(plane.points),
    )


def _finding(numbers: Numbers) -> str:
    met = [place + 1 for place, holds in enumerate(numbers["rules_met"]) if holds]
    by = f"Rule {met[0]}" if met else "No rule is met, so the default"
    here = f"{by} says {numbers['rules_say']}, and the network says {numbers['network_says']}."
    if numbers["spots_agreed"] < numbers["spots_checked"]:
        return f"{here} They agree on {numbers['spots_agreed']:,} of {numbers['spots_checked']:,} spots."
    return f"{here} They agree on every possible input."


def show(settings: Settings, result: Result) -> View:
    sheet, plane, numbers = plane_sheet("points", result.base), result.plane, result.numbers
    if result.rewriting is None:
        scene = Scene([_plane_panel(result, [])], "An empty plane.", sheet=sheet)
        return View(SETUP, scene, "There are no examples to learn rules from yet.")
    rewriting, met = result.rewriting, numbers["rules_met"]
    rules = rewriting.rules.rules_
    marks = [*class_areas(rewriting.rule_regions), Line(borders(rewriting.network_regions))]
    if any(met):
        ground = draw.rule_ground(rules[met.index(True)], Box(*plane.bounds))
        marks.append(Line(ground.boundary, FOCUS, 3))
    panels = [
        _plane_panel(result, marks),
        Panel(
            "rules",
            "Rules: the first one met decides",
            UNIT_SQUARE,
            draw.list_marks(plane, rules, rewriting.rules.default_, met),
            aspect=0.8,
        ),
        Panel(
            "network",
            "The same rules as a network",
            UNIT_SQUARE,
            draw.network_marks(plane, rewriting.network, result.sums),
            aspect=1.3,
        ),
    ]
    notes = [
        UNITS,
        f"Checked at {counted(numbers['spots_checked'], 'spot')}: on each threshold, and on both "
        "sides of it.",
        *plane.notes,
    ]
    if len(rules) > draw.MOST_RULES:
        notes.insert(
            0, f"Only {draw.MOST_RULES} of the {len(rules)} rules are drawn; all are used."
        )
    if not rules:
        notes.insert(0, "C4.5 found no rule worth keeping here, so only the default is left.")
    finding = _finding(numbers)
    scene = Scene(panels, f"Rules beside their network. {finding}", LEGEND, sheet, columns=3)
    return View(SETUP, scene, finding, notes)
