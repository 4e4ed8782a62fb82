"""Local learning: another learner, fitted on the query's neighbors alone."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from sklearn import config_context
from sklearn.base import clone

from mlviz.data.box import Box, areas_only
from mlviz.figures.planes import class_areas, examples, plane_panel
from mlviz.figures.scene import Area, Key, Line, Mark, Scene
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER
from mlviz.frame.learner_words import coarse_notes, k_notes, unsettled_note
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions, as_coarse_as
from mlviz.geometry.regions import borders, regions
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.local import LocalLearner
from mlviz.learners.registry import make_learner, ran_out_of_steps
from mlviz.lessons.neighbors.compute.areas import weighted_ball
from mlviz.lessons.neighbors.query import finest_grid, query_handle, query_in, whatever_the_query
from mlviz.lessons.neighbors.settings import LOCAL_LEARNERS, Settings
from mlviz.wording import counted, named, percent

# Each test example may cost a fit of its own.
TEST_EXAMPLES = 200
# With its usual soft margin, an SVM on a handful of examples only names the commoner class.
PARAMETERS: dict[str, dict[str, Any]] = {"linear-svm": {"C": 30}}


@dataclass(frozen=True)
class Fits:
    local: LocalLearner
    # Of the same learner, fitted once on every example.
    regions: Regions
    frontier: shapely.Geometry
    numbers: Numbers


@dataclass(frozen=True)
class Result:
    fits: Fits
    query: Matrix
    ball: shapely.Geometry
    regions: Regions
    frontier: shapely.Geometry
    numbers: Numbers


def _fit(settings: Settings) -> Fits:
    plane = settings.plane
    learner = make_learner(settings.learner, **PARAMETERS.get(settings.learner, {}))
    local = LocalLearner(k=settings.k, scale=False, learner=learner).fit(
        plane.points, plane.classes
    )
    whole = clone(learner).fit(plane.points, plane.classes)
    test = plane.test_points[:TEST_EXAMPLES], plane.test_classes[:TEST_EXAMPLES]
    numbers: Numbers = {"global_settled": not ran_out_of_steps(whole)}
    if len(plane.test_points) and not settings.draft:
        numbers |= {
            "test_examples": len(test[0]),
            "local_accuracy": local.score(*test),
            "global_accuracy": whole.score(*test),
        }
    shapes = regions(whole, plane.box, finest_grid(settings))
    return Fits(local, shapes, borders(shapes), numbers)


@config_context(skip_parameter_validation=True)
def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"examples": len(plane.points)})
    fits, box = whatever_the_query(settings, _fit), plane.box
    query = query_in(box, settings)
    ((rows, distances),) = fits.local.neighbors(query[None])
    ball = weighted_ball(query, distances[-1], "euclidean", np.ones(2), box)
    model: Any = fits.local.fitted_on(rows)
    answer = plane.classes[rows[0]] if model is None else model.predict(query[None])[0]
    shapes = {answer: ball}
    if model is not None and ball.area:
        shapes = regions(model, Box(*ball.bounds), finest_grid(settings))
    numbers = fits.numbers | {
        "answer": plane.class_names[answer],
        "neighbors": len(rows),
        "unanimous": model is None,
        "local_settled": model is None or not ran_out_of_steps(model),
    }
    inside = {c: areas_only(shape.intersection(ball)) for c, shape in shapes.items()}
    inside = as_coarse_as(shapes, inside)
    return Result(fits, query, ball, inside, borders(shapes).intersection(ball), numbers)


def show(settings: Settings, result: Result) -> View:
    plane, numbers, name = settings.plane, result.numbers, LOCAL_LEARNERS[settings.learner]
    box, neighbors = plane.box, counted(numbers["neighbors"], "neighbor")
    marks: list[Mark] = [
        *class_areas(result.regions, 0.25),
        examples(plane),
        Area(box.polygon.difference(result.ball.buffer(0.012 * box.size[1])), PAPER, 0.55),
        Line(result.fits.frontier, MUTED, 2, "dash"),
        Line(result.ball, FOCUS, 2),
        Line(result.frontier, width=3.5),
        query_handle(result.query),
    ]
    scene = Scene(
        [plane_panel("local", name, plane, marks, knob="k")],
        "A learner's frontier fitted inside the query's ball, and fitted on all the examples.",
        [Key("fitted on the neighbors", INK), Key("fitted on all", MUTED, "dash")],
    )
    finding = f"Fitted on {neighbors}, it says {named(numbers['answer'])}."
    if numbers["unanimous"]:
        finding = f"The ball holds only {named(numbers['answer'])}: nothing to fit."
    if "local_accuracy" in numbers:
        finding += (
            f" On {counted(numbers['test_examples'], 'test example')}, local fits score "
            f"{percent(numbers['local_accuracy'])}; one fit on all, "
            f"{percent(numbers['global_accuracy'])}."
        )
    setup = "Drag the pink query. Instead of voting, its neighbors train a learner of their own."
    notes = k_notes(settings.k, len(plane.points))
    if numbers["neighbors"] > settings.k:
        notes.append(f"A tie in distance puts {neighbors} in the ball, not {settings.k}.")
    for fit, where in ("local", "on these neighbors"), ("global", "on all the examples"):
        if not numbers[f"{fit}_settled"]:
            notes.append(unsettled_note(name, where))
    notes += coarse_notes(name, [result.regions, result.fits.regions])
    return View(setup, scene, finding, notes)
