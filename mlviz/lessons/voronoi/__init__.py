"""Whose neighborhood is this?"""

from dataclasses import dataclass, replace

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.figures.planes import class_areas, plane_axes, plane_editor
from mlviz.figures.reasons import reason
from mlviz.figures.scene import Dots, Examples, Key, Line, Mark, Panel, Scene, Stepper
from mlviz.figures.theme import INK, MUTED
from mlviz.frame import sources
from mlviz.frame.lesson import Claim, Controls, Lesson, Numbers, Preset, Question, View, percent
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders
from mlviz.geometry.voronoi import on_frontier, voronoi_cells
from mlviz.learners.registry import make_learner
from mlviz.settings import BaseSettings, choice, flag, number, whole

METRICS = {
    "euclidean": "Straight line (Euclidean)",
    "manhattan": "City blocks (Manhattan)",
    "chebyshev": "Largest gap (Chebyshev)",
}
STEPS = (
    "The examples",
    "Each owns the spots nearest to it",
    "Unlike cells meet at the frontier",
)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice(
        "moons", sources.GENERATED | sources.REAL, "Data", resets=("x", "y", "points", "why")
    )
    n: int = whole(
        40, 1, 2000, "Examples", (2, 3, 5, 10, 20, 40, 80, 200, 500), when=sources.is_generated
    )
    noise: float = number(
        0.25,
        0,
        1,
        "Noise",
        0.05,
        help="How far each example is jostled.",
        when=sources.is_generated,
    )
    classes: int = whole(2, 2, 5, "Classes", when=sources.is_generated)
    x: str = sources.feature("Across", resets=("points", "why"))
    y: str = sources.feature("Up", resets=("points", "why"))
    metric: str = choice("euclidean", METRICS, "Distance")
    stretch: float = number(
        1,
        1,
        10,
        "Stretch the upright axis",
        stops=(1, 1.5, 2, 3, 5, 10),
        help="As if that feature were measured in smaller units.",
    )
    scale: bool = flag(False, "Scale it back", when=lambda s: s.stretch > 1)
    k: int = whole(1, 1, 99, "k", (1, 3, 5, 7, 9, 15, 25), help="How many neighbors vote.")
    spare: bool = flag(
        False,
        "Ring spare examples",
        help="Those that 1-NN could drop without moving its frontier.",
        view_only=True,
    )
    step: int = whole(3, 1, 3, "Step", view_only=True)
    points: str = sources.drawing()
    why: str = sources.probe()

    def check(self) -> None:
        sources.base_plane(self).edited(self.points)

    @property
    def warp(self) -> NDArray[np.float64]:
        """From the data's plane to the space where distances are measured."""
        return np.array([1, 1 if self.scale else self.stretch])


@dataclass(frozen=True)
class Result:
    base: Plane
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
    base = sources.base_plane(settings)
    space = _stretched(base.edited(settings.points), settings)
    numbers: Numbers = {"examples": len(space.points), "cells": 0, "spare": 0}
    if not len(space.points):
        return Result(base, space, shapely.Polygon(), {}, None, np.zeros(0, bool), numbers)

    cells = np.array(voronoi_cells(space.points, space.bounds, settings.metric))
    nearest = fit = fit_plane(space, "knn", {"k": 1, "metric": settings.metric}, settings.draft)
    if settings.k > 1:
        fit = fit_plane(space, "knn", {"k": settings.k, "metric": settings.metric}, settings.draft)
    needed = on_frontier(cells, space.classes)
    spare = ~needed & needed.any()
    numbers |= {
        "cells": len(set(shapely.to_wkb(cells))),
        "spare": int(spare.sum()),
        "test_accuracy": fit.test_accuracy,
        "frontier_length": borders(fit.regions).length,
        "frontier_length_1nn": borders(nearest.regions).length,
    }
    if settings.stretch > 1:
        plain = _stretched(base.edited(settings.points), settings.having({"stretch": 1}))
        model = make_learner("knn", scale=False, k=settings.k, metric=settings.metric)
        model.fit(plain.points, plain.classes)
        if len(plain.test_points):
            numbers["unstretched_accuracy"] = model.score(plain.test_points, plain.test_classes)
    return Result(
        base, space, shapely.geometrycollections(cells), nearest.regions, fit, spare, numbers
    )


def _marks(settings: Settings, result: Result) -> tuple[list[Mark], str]:
    space, fit = result.space, result.fit
    examples = Examples(space.points, space.classes)
    if fit is None:
        return [examples], "Click to add an example."
    if settings.step == 1:
        return [examples], ""
    marks = class_areas(result.nearest if settings.step == 2 else fit.regions)
    marks.append(Line(result.cells, MUTED, 1.2))
    if settings.step == 3:
        marks.append(Line(borders(fit.regions), width=3.5))
    marks.append(examples)
    if settings.spare:
        size = 20 if len(space.points) <= 100 else 9
        marks.append(Dots(space.points[result.spare], size=size, hollow=True, opacity=0.7))
    if not settings.why:
        return marks, ""
    why = reason(fit.model, space, np.array(sources.spot(settings.why)))
    return [*marks, *why.marks], why.text


def show(settings: Settings, result: Result) -> View:
    space, numbers = result.space, result.numbers
    marks, note = _marks(settings, result)
    accuracy = numbers.get("test_accuracy")
    stretched = settings.warp[1] > 1
    panel = Panel(
        "knn",
        "As k-NN measures" if stretched else "k-NN",
        Box(*space.bounds),
        marks,
        plane_axes(space),
        caption="" if accuracy is None else f"test {percent(accuracy)}",
        note=note,
        fitted=len(space.points),
        knob="k",
    )
    panels = [panel]
    if stretched:
        # The same marks, squeezed back into the shape that the data had.
        shape = Box(*result.base.bounds).size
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
        plane_editor("points", result.base),
        probe="why",
        stepper=Stepper("step", (1, 2, 3), caption, seconds=1.4),
        columns=len(panels),
    )
    notes = list(space.notes)
    if settings.k > len(space.points) > 0:
        notes.append(f"k is limited to the {len(space.points)} examples there are.")
    if numbers["cells"] < numbers["examples"]:
        notes.append("Examples on one spot share a cell, which has the color that 1-NN predicts.")
    if not sources.is_generated(settings):
        notes.append(sources.dataset(settings).credit)
    setup = "1-NN gives each spot the class of its nearest example. Click to add one, or drag one."
    return View(setup, scene, _finding(settings, numbers), notes)


def _finding(settings: Settings, numbers: Numbers) -> str:
    if not numbers.get("frontier_length_1nn"):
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
        ratio = numbers["frontier_length"] / numbers["frontier_length_1nn"]
        return f"With {settings.k} neighbors voting, the frontier is {ratio:.0%} as long as 1-NN's."
    return (
        f"Of {numbers['examples']:,} examples, {numbers['examples'] - numbers['spare']:,} shape "
        f"the frontier. The other {numbers['spare']:,} could be dropped without moving it."
    )


STRETCHED = {"data": "circles", "noise": 0.1, "stretch": 10}
SMOOTHED = {"n": 200, "noise": 0.5, "k": 15}

LESSON = Lesson(
    slug="voronoi",
    name="Voronoi cells",
    title="Whose neighborhood is this?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(
        sidebar=["metric", "stretch", "scale", "spare", "data", "n", "x", "y"],
        folded=["noise", "classes"],
        lecture=["metric", "stretch", "scale"],
    ),
    presets=[
        Preset("Which could we drop?", {"n": 80, "noise": 0.15, "spare": True}),
        Preset("Change the units", STRETCHED),
        Preset("Let 15 neighbors vote", SMOOTHED),
    ],
    claims=[
        Claim(
            "With little noise, most examples do not shape the frontier.",
            lambda n: n["spare"] > n["examples"] / 2,
            {"n": 80, "noise": 0.15},
        ),
        Claim(
            "Stretching one axis tenfold lowers 1-NN's accuracy on circles.",
            lambda n: n["test_accuracy"] < n["unstretched_accuracy"],
            STRETCHED,
        ),
        Claim(
            "On noisy moons, 15 neighbors draw a shorter frontier than one.",
            lambda n: n["frontier_length"] < 0.8 * n["frontier_length_1nn"],
            SMOOTHED,
        ),
    ],
    questions=[
        Question(
            "Take 200 examples in two clean moons. How many of them shape 1-NN's frontier?",
            ["Fewer than a third", "About half", "More than two thirds"],
            {"n": 200, "noise": 0.05, "spare": True},
            lambda n: min(int(3 * (1 - n["spare"] / n["examples"])), 2),
        )
    ],
)
