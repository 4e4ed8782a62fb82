"""The examples' cells, and k-NN's frontier among them."""

from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.figures.planes import class_areas, examples, plane_panel, ring_size
from mlviz.figures.reasons import reason
from mlviz.figures.scene import Area, Dots, Key, Line, Mark, Scene, Stepper
from mlviz.figures.theme import INK, MUTED
from mlviz.frame.plane_settings import spot
from mlviz.frame.plane_view import what_to_add
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import OFF_TIES, borders, frontier_length
from mlviz.learners.columns import Bits
from mlviz.lessons.voronoi import words
from mlviz.lessons.voronoi.compute import Cells
from mlviz.lessons.voronoi.settings import Settings
from mlviz.wording import percent

TIED_OPACITY = 0.4


@dataclass(frozen=True)
class Result:
    # The edited examples, in the one space that the cells and the k-NN share.
    space: Plane
    numbers: Numbers
    cells: Cells | None = None
    fit: Fit | None = None
    # 1-NN's regions, and k-NN's.
    nearest: Regions = field(default_factory=dict)
    voted: Regions = field(default_factory=dict)
    spare: Bits = field(default_factory=lambda: np.zeros(0, dtype=bool))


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
        return Result(space, numbers)

    cells = Cells(space, settings.metric)
    params = {"k": settings.k, "metric": settings.metric}
    fit, nearest = cells.fit, cells.regions()
    voted, on_edges, same = nearest, True, True
    if settings.k > 1:
        fit = fit_plane(space, "knn", params, settings.draft)
        voted, on_edges, same = fit.regions, cells.has_on_its_edges(fit.regions), False
        if on_edges and len(voted) > 1:
            # Whole tiles make up these regions, so they can be had exactly.
            labels = fit.model.predict(cells.tiling.spots + OFF_TIES * space.box.size)
            voted, same = cells.tiling.merged(labels), bool((labels == cells.labels).all())
    on_frontier = cells.on_frontier()
    needed = cells.needed(on_frontier)
    spare = ~needed & needed.any()
    tiling = cells.tiling
    numbers |= {
        "cells": cells.count,
        "on_frontier": int(on_frontier.sum()),
        "spare": int(spare.sum()),
        "tied_area": float(shapely.area(tiling.tiles[tiling.tied]).sum() / space.box.area),
        "test_accuracy": fit.test_accuracy,
        "frontier_length": frontier_length(voted),
        "frontier_length_1nn": frontier_length(nearest),
        "on_cell_edges": on_edges,
        "same_as_1nn": same,
    }
    if settings.stretch > 1 and len(space.test_points):
        plain = _stretched(settings.plane, settings.having({"stretch": 1}))
        numbers["unstretched_accuracy"] = fit_plane(plain, "knn", params).test_accuracy
    return Result(space, numbers, cells, fit, nearest, voted, spare)


def _layers(settings: Settings, result: Result) -> tuple[list[Mark], list[Key], str]:
    """The marks at this step, their legend, and the note over them."""
    space, cells, fit = result.space, result.cells, result.fit
    if cells is None or fit is None:
        return [examples(space)], [], what_to_add(space)
    if settings.step == 1:
        return [examples(space)], [], ""
    voting, tiling, legend = settings.step == 3, cells.tiling, []
    marks = class_areas(result.voted if voting else result.nearest)
    if tiling.tied.any():
        marks.append(Area(tiling.tiles[tiling.tied], MUTED, TIED_OPACITY))
        legend.append(Key("tied: several are equally near", MUTED, "area"))
    marks.append(Line(shapely.geometrycollections(tiling.tiles), MUTED, 1.2))
    if voting:
        marks.append(Line(borders(result.voted), width=3.5))
    if settings.spare and result.spare.any():
        size = ring_size(len(space.points))
        marks.append(Dots(space.points[result.spare], size=size, hollow=True, opacity=0.7))
        legend.append(Key("spare example" if settings.k == 1 else "spare for 1-NN", INK, "ring"))
    marks.append(examples(space))
    if not settings.why:
        return marks, legend, ""
    why = reason((fit if voting else cells.fit).model, space, np.array(spot(settings.why)))
    return [*marks, *why.marks], legend, why.text


def show(settings: Settings, result: Result) -> View:
    space, numbers = result.space, result.numbers
    marks, legend, note = _layers(settings, result)
    accuracy = numbers.get("test_accuracy") if settings.step == 3 else None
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
    scene = Scene(
        panels,
        words.description(settings, numbers),
        legend,
        probe="why",
        stepper=Stepper("step", (1, 2, 3), words.caption(settings, numbers), seconds=1.4),
    )
    setup = "1-NN gives each spot the class of its nearest example. Click to add one, or drag one."
    return View(setup, scene, words.finding(settings, numbers), words.notes(settings, numbers))
