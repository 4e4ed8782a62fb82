"""One concept learned as a tree, as rules, as a linear threshold and as a network."""

from typing import Any

from mlviz.errors import InputError
from mlviz.figures.bars import UNIT
from mlviz.figures.scene import Key, Panel, Scene
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.concepts.compute.forms import Forms, activations, has_threshold, learn_forms
from mlviz.lessons.concepts.compute.shapes import BITS, INPUTS, SHAPES, in_words, members
from mlviz.lessons.concepts.draw import forms as draw
from mlviz.lessons.concepts.draw.shapes import sign
from mlviz.lessons.concepts.settings import JOINS, SHAPE_IDS, Settings
from mlviz.wording import listed

NAMES = {"tree": "Tree", "rules": "Rules", "linear": "Linear threshold", "network": "Network"}
ASPECTS: dict[str, Any] = {"tree": 1.9, "rules": 1.35, "linear": "free", "network": "free"}
LEGEND = [
    Key("the shape you picked, and its trace", FOCUS),
    Key("not a training example", MUTED, "area"),
    Key("negative weight in the network", INK, "dash"),
]


def run(settings: Settings) -> Result[Forms]:
    labels = members(settings.conditions, settings.join)
    concept = in_words(settings.conditions, settings.join)
    if labels.all() or not labels.any():
        raise InputError(
            f"“{concept}” holds {'every' if labels.any() else 'no'} shape, so there is nothing "
            "to tell apart. Change a condition, or how they are joined."
        )
    forms = learn_forms(labels, settings.n, settings.seed)
    right = {id: answers == labels for id, answers in forms.answers.items()}
    hidden, output = activations(forms.network, BITS)
    numbers = {
        "concept": concept,
        "shapes": len(SHAPES),
        "examples": settings.n,
        "right": {id: int(each.sum()) for id, each in right.items()},
        "training_right": {id: int(each[forms.seen].sum()) for id, each in right.items()},
        "linear_can_express": has_threshold(labels),
        "rules": [draw.rule_words(rule) for rule in forms.rules.rules_],
        "weights": dict(zip(INPUTS, forms.linear.weights_.tolist(), strict=True)),
        "threshold": forms.linear.threshold_,
        "network_units": {
            id: [*units.tolist(), float(last)]
            for id, units, last in zip(SHAPE_IDS, hidden, output, strict=True)
        },
    }
    return Result(forms, numbers)


def _listed(ids: list[str]) -> str:
    names = [NAMES[id].lower() for id in ids]
    return "all four" if len(ids) == len(NAMES) else f"the {listed(names)}"


def _setup(settings: Settings, concept: str) -> str:
    if settings.join not in settings.joins:
        return (
            f"“{JOINS[settings.join]}” needs three conditions. Until then, four learners get "
            f"{settings.n} examples of “{concept}”."
        )
    return (
        f"Four learners got the same {settings.n} examples of “{concept}”. "
        "A shape that belongs is +."
    )


def _finding(numbers: Numbers) -> str:
    total, right = numbers["shapes"], numbers["right"]
    if not numbers["linear_can_express"]:
        return (
            "No linear threshold can express this concept, whatever its weights. "
            f"The one learned gets {right['linear']} of the {total} shapes right."
        )
    if short := [id for id in NAMES if right[id] < total]:
        who = "none of them got" if len(short) == len(NAMES) else f"{_listed(short)} did not get"
        return (
            f"Each form can express this concept, but from {numbers['examples']} examples "
            f"{who} all {total} shapes right."
        )
    return f"Four forms, one concept: each gets all {total} shapes right."


def _trace(forms: Forms, picked: int) -> str:
    truth = forms.labels[picked]
    wrong = [id for id in NAMES if forms.answers[id][picked] != truth]
    outcome = f"{_listed(wrong)} said {sign(not truth)}" if wrong else "all four said so"
    return f"The {' '.join(SHAPES[picked])} is {sign(truth)}, and {outcome}."


def show(settings: Settings, result: Result[Forms]) -> View:
    forms, numbers = result.value, result.numbers
    picked = list(SHAPE_IDS).index(settings.shape)
    bits = BITS[picked]
    marks = {
        "tree": draw.tree_marks(forms.tree, bits),
        "rules": draw.rules_marks(forms.rules, bits),
        "linear": draw.linear_marks(forms.linear, bits),
        "network": draw.network_marks(forms.network, bits),
    }
    panels = [draw.picker_panel(forms, picked, [{"shape": id} for id in SHAPE_IDS])]
    for id, name in NAMES.items():
        title = f"{name} {'say' if id == 'rules' else 'says'} {sign(forms.answers[id][picked])}"
        caption = f"{numbers['right'][id]} of {numbers['shapes']} right"
        if id == "linear" and not numbers["linear_can_express"]:
            caption = f"cannot express it · {caption}"
        panels.append(Panel(id, title, UNIT, marks[id], aspect=ASPECTS[id], caption=caption))
    trace = _trace(forms, picked)
    return View(
        _setup(settings, numbers["concept"]),
        Scene(panels, f"One concept in four forms. {trace}", LEGEND, columns=3),
        _finding(numbers),
        [trace],
    )
