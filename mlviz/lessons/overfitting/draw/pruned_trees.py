"""The errors of a tree's prunings, and one pruning's leaves on the plane."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.plane import Plane
from mlviz.figures.errors import STYLES, Errors, error_plot
from mlviz.figures.planes import class_areas, examples, held_out_rings, plane_panel
from mlviz.figures.scene import Area, Key, Line, Mark, Panel, Stepper
from mlviz.figures.theme import FOCUS, MUTED, PAPER, TEST, TUNING
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.learners.trees.pruning import Nodes
from mlviz.lessons.overfitting.compute.tree_sizes import GrownTree

REFUTED_KEY = Key("leaf wrong on most of its test examples", FOCUS, "area")


@dataclass(frozen=True)
class Columns:
    heading: str
    axis_title: str
    # Words over the left end and the right end.
    ends: tuple[str, str]
    names: Sequence[object]
    stepper: Stepper
    # What a click on each column sets, if not the stepper's own values. None: not to be clicked.
    values: Sequence[float | None] = ()
    # The height of a band on top of the lowest cross-validation error.
    slack: float = 0
    # A test error from another chart, and its name.
    yardstick: tuple[float, str] | None = None


def errors_panel(columns: Columns, errors: Errors, picked: int) -> Panel:
    setting, values = columns.stepper.setting, columns.values or columns.stepper.values
    picks = [None if value is None else {setting: value} for value in values]
    plot = error_plot(columns.axis_title, columns.names, picks, picked, errors, 0.18)
    if columns.slack:
        lowest = min(errors["cross-validation"])
        plot.shade(y=(lowest, lowest + columns.slack), color=TUNING, opacity=0.2)
    for name, each in errors.items():
        plot.series(np.arange(len(each)), each, *STYLES[name])
    if columns.yardstick:
        error, name = columns.yardstick
        plot.level(error, color=TEST)
        # All the test errors lie above it, and the training errors are highest at the right.
        plot.label(plot.x.high, error, name, TEST, rise=-12, size=16, bold=False)
    height, (left, right) = 1.11 * plot.y.high, columns.ends
    for x, words in (plot.x.low, f"← {left}"), (plot.x.high, f"{right} →"):
        plot.label(x, height, words, rise=0, size=16, bold=False)
    return plot.panel("errors", columns.heading, 1.25)


def leaf_marks(grown: GrownTree, leaves: Nodes) -> list[Mark]:
    refuted = shapely.union_all(grown.cells[grown.test.refuted(leaves)])
    outlines = Line(shapely.multipolygons(grown.cells[leaves]), MUTED, 1, opacity=0.6)
    # Bare paper first, or the class's color would change the pink.
    return [Area(refuted, PAPER, 1), Area(refuted, FOCUS, 0.4), outlines]


def tree_panel(
    shown: Plane, divided: Plane, regions: Regions, over: Sequence[Mark], title: str, caption: str
) -> Panel:
    """`shown` has the examples to edit, of which `divided` may hold some out."""
    frontier = Line(borders(regions), width=2.2)
    marks = [*class_areas(regions), *over, frontier, examples(shown), *held_out_rings(divided)]
    return plane_panel("tree", title, divided, marks, caption=caption)
