"""Does mine match? Where on the plane two learners differ, and on which examples."""

import numpy as np
import pandas as pd

from mlviz.data.box import NOTHING
from mlviz.figures.planes import ring_size
from mlviz.figures.reasons import in_own_units
from mlviz.figures.scene import Area, Dots, Key, Mark, Scene, Table
from mlviz.figures.theme import FOCUS, PAPER
from mlviz.frame.view import View
from mlviz.geometry.lattice import CoarseRegions
from mlviz.geometry.regions import uncovered
from mlviz.learners.own import roster
from mlviz.lessons.frontiers import words
from mlviz.lessons.frontiers.contest import NEARLY_ALIKE, Result
from mlviz.lessons.frontiers.draw.marks import TRUTH_KEY
from mlviz.lessons.frontiers.plane import learner_panel
from mlviz.lessons.frontiers.settings import Settings
from mlviz.wording import counted, percent

LISTED = 20
NONE_REGISTERED = (
    "No learner of your own is registered. To add one, start mlviz with --learners and your file, "
    "or call mlviz.register_learner in a notebook."
)
FEW_SPOTS = "The plane is compared on a {0} by {0} grid, since a learner is slow."


def show(settings: Settings, result: Result) -> View:
    slots, compared = settings.slots, "differing" in result.numbers
    under, over, legend = _differences(result) if compared else ([], [], [])
    panels = [learner_panel(settings, result, slot, under, over) for slot in slots]
    legend += [TRUTH_KEY] if result.truth else []
    notes = words.notes(settings, result, slots)
    if isinstance(result.traced, CoarseRegions):
        notes.append(FEW_SPOTS.format(result.traced.cells))
    if not roster.current().entries:
        notes.append(NONE_REGISTERED)
    differ = compared and any(result.numbers["differing"].values())
    return View(
        "Pick two learners, such as your own and the textbook's. Pink is where they differ.",
        Scene(panels, words.description(result, slots), legend, probe="why"),
        _finding(result) if compared else words.finding(settings, result, slots),
        notes,
        [_table(settings, result)] if differ else [],
    )


def _differences(result: Result) -> tuple[list[Mark], list[Mark], list[Key]]:
    """The marks that go under the frontier, those that go on top, and their legend."""
    plane, (one, other) = result.plane, result.fits.values()
    if result.traced is not None:
        ground = result.traced.get(False, NOTHING)
    elif result.numbers["agreement_area"] > NEARLY_ALIKE:
        ground = NOTHING
    else:
        ground = uncovered(plane.box, result.agreed)
    trained = plane.points[one.train_predictions != other.train_predictions]
    tested = plane.test_points[one.test_predictions != other.test_predictions]
    under: list[Mark] = [Area(ground, PAPER, 1), Area(ground, FOCUS, 0.25)]
    over: list[Mark] = [
        Dots(trained, FOCUS, size=ring_size(len(plane.points), 2), hollow=True),
        Dots(tested, FOCUS, "x", 9 if len(tested) < 40 else 5.5),
    ]
    keys = {
        Key("they differ", FOCUS, "area"): not ground.is_empty,
        Key("on a training example", FOCUS, "ring"): len(trained),
        Key("on a test example", FOCUS, "x"): len(tested),
    }
    return under, over, [key for key, is_drawn in keys.items() if is_drawn]


def _finding(result: Result) -> str:
    numbers = result.numbers
    differing, apart = numbers["differing"], 1 - numbers["agreement_area"]
    sizes = {"train": counted(numbers["examples"], "training example")}
    if numbers["test_examples"]:
        sizes["test"] = counted(numbers["test_examples"], "test example")
    if not any(differing.values()):
        same = f"They give the same answer on the {' and the '.join(sizes.values())}"
        if result.provisional:
            return f"{same}."
        if apart:
            return f"{same}, but differ on {percent(apart, 1)} of the plot's area."
        return f"{same}, and no difference was found on the plane."
    counts = " and ".join(f"{differing[kind]:,} of the {size}" for kind, size in sizes.items())
    if result.provisional:
        return f"They differ on {counts}."
    if apart:
        return f"They differ on {counts}, and on {percent(apart, 1)} of the plot's area."
    return f"They differ on {counts}, but on no area large enough to find. Look at ties."


def _table(settings: Settings, result: Result) -> Table:
    plane, (one, other) = result.plane, result.fits.values()
    kinds = ["training"] * len(plane.points) + ["test"] * len(plane.test_points)
    points = np.vstack([plane.points, plane.test_points])
    classes = np.array(
        [
            np.concatenate([plane.classes, plane.test_classes]),
            *(np.concatenate([f.train_predictions, f.test_predictions]) for f in (one, other)),
        ]
    )
    differing = np.flatnonzero(classes[1] != classes[2])
    rows = [
        [
            kinds[row],
            *(in_own_units(plane, j, points[row, j]) for j in (0, 1)),
            *(plane.class_names[c] for c in classes[:, row]),
        ]
        for row in differing[:LISTED]
    ]
    headings = ["Example", *(f.name for f in plane.features), "Class"]
    headings += [f"{slot.name} says" for slot in settings.slots]
    which = "The" if len(differing) <= LISTED else f"The first {LISTED} of the {len(differing):,}"
    return Table(f"{which} examples on which they differ", pd.DataFrame(rows, columns=headings))
