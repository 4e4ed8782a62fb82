"""The examples' cells, and k-NN's frontier among them."""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.figures.planes import class_areas, examples, plane_panel
from mlviz.figures.reasons import reason
from mlviz.figures.scene import Dots, Key, Line, Mark, Scene, Stepper
from mlviz.figures.theme import INK, MUTED
from mlviz.frame.learner_words import k_notes
from mlviz.frame.plane_settings import (
    spot,
)
from mlviz.frame.plane_view import what_to_add
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.geometry.voronoi import on_frontier, voronoi_cells
from mlviz.lessons.voronoi.settings import Settings
from mlviz.wording import percent

STEPS = (
    "The examples",
    "Each owns the spots nearest to it",
    "Unlike cells meet at the frontier",
)


@dataclass(frozen=True)
class Result:
    # The edited examples, in the one space that the cells and the k-NN share.
    space: Plane
    cells: shapely.Geometry
    nearest: Regions
    fit: Fit | None
    spare: NDArray[np.bool_]
    numbers: Numbers


def _stretched(plane: Plane, settings: Settings) -> Plane:
    x, y = plane.features
    warp = settings.warp
    return replace(
        plane,
        points=plane.points * warp,
        test_points=plane.test_points * warp,
        bounds=Box.of(np.multiply(plane.bounds, [*warp, *warp])),
        features=(
            x,
            replace(y, low=y.low * settings.stretch, span=y.span * settings.stretch / warp[1]),
        ),
    )


def run(settings: Settings) -> Result:
    space = _stretched(settings.plane, settings)
    numbers: Numbers = {"examples": len(space.points), "cells": 0, "spare": 0}
    if not len(space.points):
        return Result(space, shapely.Polygon(), {}, None, np.zeros(0, bool), numbers)

    cells = np.array(voronoi_cells(space.points, space.bounds, settings.metric))
    params = {"k": settings.k, "metric": settings.metric}
    nearest = fit = fit_plane(space, "knn", params, settings.draft)
    if settings.k > 1:
        nearest = fit_plane(space, "knn", params | {"k": 1}, settings.draft)
    needed = on_frontier(cells, space.classes)
    spare = ~needed & needed.any()
    numbers |= {
        "cells": len(set(shapely.to_wkb(cells))),
        "spare": int(spare.sum()),
        "test_accuracy": fit.test_accuracy,
        "frontier_length": borders(fit.regions).length,
        "frontier_length_1nn": borders(nearest.regions).length,
    }
    if settings.stretch > 1 and len(space.test_points):
        plain = _stretched(settings.plane, settings.having({"stretch": 1}))
        numbers["unstretched_accuracy"] = fit_plane(plain, "knn", params).test_accuracy
    return Result(space, shapely.geometrycollections(cells), nearest.regions, fit, spare, numbers)


def _marks(settings: Settings, result: Result) -> tuple[list[Mark], str]:
    space, fit = result.space, result.fit
    if fit is None:
        return [examples(space)], what_to_add(space)
    if settings.step == 1:
        return [examples(space)], ""
    marks = class_areas(result.nearest if settings.step == 2 else fit.regions)
    marks.append(Line(result.cells, MUTED, 1.2))
    if settings.step == 3:
        marks.append(Line(borders(fit.regions), width=3.5))
    marks.append(examples(space))
    if settings.spare:
        size = 20 if len(space.points) <= 100 else 9
        marks.append(Dots(space.points[result.spare], size=size, hollow=True, opacity=0.7))
    if not settings.why:
        return marks, ""
    why = reason(fit.model, space, np.array(spot(settings.why)))
    return [*marks, *why.marks], why.text


def show(settings: Settings, result: Result) -> View:
    space, numbers = result.space, result.numbers
    marks, note = _marks(settings, result)
    accuracy = numbers.get("test_accuracy")
    stretched = settings.warp[1] > 1
    panel = plane_panel(
        "knn",
        "As k-NN measures" if stretched else "k-NN",
        space,
        marks,
        caption="" if accuracy is None else f"test {percent(accuracy)}",
        note=note,
        knob="k",
    )
    panels = [panel]
    if stretched:
        # The same marks, squeezed back into the shape that the data had.
        shape = settings.plane.box.size
        squeezed = replace(panel, id="squeezed", title="Squeezed back for the eye", caption="")
        panels = [
            replace(panel, knob=None, note="", caption=""),
            replace(squeezed, aspect=shape[0] / shape[1], caption=panel.caption),
        ]
    legend = [Key("spare example", INK, "ring")] if settings.spare else []
    caption = STEPS[settings.step - 1]
    if settings.step == 3 and settings.k > 1:
        caption = f"With k = {settings.k}, the frontier leaves the cell edges"
    scene = Scene(
        panels,
        f"{numbers['cells']} Voronoi cells colored by class, and the frontier between the classes.",
        legend,
        probe="why",
        stepper=Stepper("step", (1, 2, 3), caption, seconds=1.4),
    )
    notes = k_notes(settings.k, len(space.points))
    if numbers["cells"] < numbers["examples"]:
        notes.append("Examples on one spot share a cell, which has the color that 1-NN predicts.")
    setup = "1-NN gives each spot the class of its nearest example. Click to add one, or drag one."
    return View(setup, scene, _finding(settings, numbers), notes)


def _finding(settings: Settings, numbers: Numbers) -> str:
    if not numbers.get("frontier_length_1nn"):
        if not settings.plane.learnable:
            return f"There is no frontier yet. {what_to_add(settings.plane)}"
        return "There is no frontier yet. Add examples of two classes."
    if "unstretched_accuracy" in numbers:
        now, before = percent(numbers["test_accuracy"]), percent(numbers["unstretched_accuracy"])
        if settings.scale:
            return f"Scaled back, the units no longer matter: test accuracy is {now}, as before."
        return (
            f"Stretched {settings.stretch:g} times, the upright feature counts for more in every "
            f"distance. Test accuracy is {now}; unstretched, it is {before}."
        )
    if settings.k > 1:
        ratio = percent(numbers["frontier_length"] / numbers["frontier_length_1nn"])
        return f"With {settings.k} neighbors voting, the frontier is {ratio} as long as 1-NN's."
    return (
        f"Of {numbers['examples']:,} examples, {numbers['examples'] - numbers['spare']:,} shape "
        f"the frontier. The other {numbers['spare']:,} could be dropped without moving it."
    )
