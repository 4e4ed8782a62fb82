"""Build a concept by clicking, and see it as a region and as a Venn diagram."""

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.scene import Panel, Pick, Scene
from mlviz.frame.view import Result, View
from mlviz.lessons.concepts.compute.shapes import HAS, SHAPES, Mask, in_words, members
from mlviz.lessons.concepts.draw.shapes import chip, space_panel
from mlviz.lessons.concepts.draw.venn import FRAME, venn_marks
from mlviz.lessons.concepts.settings import JOINS, MOST_CONDITIONS, Settings

MEANINGS = {
    "and": "A conjunction keeps only the overlap.",
    "or": "A disjunction needs at least one condition met.",
    "one": "The overlaps are left out.",
    "and-or": "It is the overlap of A and B, plus all of C.",
}


def run(settings: Settings) -> Result[Mask]:
    inside = members(settings.conditions, settings.join)
    numbers = {
        "concept": in_words(settings.conditions, settings.join),
        "shapes": len(SHAPES),
        "members": int(inside.sum()),
    }
    return Result(inside, numbers)


def _toggles(chosen: tuple[str, ...], join: str) -> dict[str, Pick]:
    """A click adds a value or removes it. The oldest makes room, and the last one stays.

    It keeps the `join` that is on screen, or a third value could bring back a hidden one.
    """
    after = {
        value: [other for other in chosen if other != value]
        if value in chosen
        else [*chosen, value][-MOST_CONDITIONS:]
        for value in HAS
    }
    return {
        value: {"conditions": ",".join(left), "join": join} for value, left in after.items() if left
    }


def show(settings: Settings, result: Result[Mask]) -> View:
    conditions, inside, numbers = settings.conditions, result.value, result.numbers
    joins = settings.joins
    join = settings.join if settings.join in joins else "and"
    marks = venn_marks(conditions, join)
    _, _, right, top = FRAME.bounds
    edges = np.cumsum([0, *(len(JOINS[id]) + 6 for id in joins)])
    edges = edges * right / edges[-1]
    for id, start, end in zip(joins, edges, edges[1:], strict=False):
        marks += chip((start, top + 0.1, end, top + 0.7), JOINS[id], id == join, {"join": id})
    venn = Panel("venn", "Venn diagram", Box(-0.05, -0.05, right + 0.05, top + 0.75), marks)
    space = space_panel(inside, conditions, _toggles(conditions, join))

    meaning = MEANINGS[join]
    if len(conditions) == 1:
        meaning = "Click another value to combine the two."
    elif join == "one" and len(conditions) == 2:
        meaning = "The overlap is left out."
    elif not numbers["members"]:
        meaning = "No shape can have two values of one feature."
    finding = f"“{numbers['concept']}” holds {numbers['members']} of the {len(SHAPES)} shapes."
    return View(
        "Each example is a point, and a concept is a region. Click up to three values, "
        "then AND or OR.",
        Scene([space, venn], f"{finding} A grid and a Venn diagram show its region."),
        f"{finding} {meaning}",
    )
