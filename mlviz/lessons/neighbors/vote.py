"""A query, its neighbors and their votes, among two classes or many."""

from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.box import NOTHING
from mlviz.figures.planes import (
    class_areas,
    class_dots,
    class_legend,
    examples,
    plane_panel,
)
from mlviz.figures.scene import Area, Button, Key, Line, Mark, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.learner_words import k_notes
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders, regions
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import KNN, Tally
from mlviz.lessons.neighbors.compute.areas import tied_area, weighted_ball
from mlviz.lessons.neighbors.draw.votes import ball_mark, ballot_panel, voter_marks
from mlviz.lessons.neighbors.query import finest_grid, query_handle, query_in, whatever_the_query
from mlviz.lessons.neighbors.settings import QUERY, Settings
from mlviz.lessons.neighbors.words import TIE_RULES, tie_rule_sentence
from mlviz.wording import counted, listed, percent

# A finding of fewer letters has room for a second sentence.
SHORT_FINDING = 70


@dataclass(frozen=True)
class Fit:
    model: KNN
    regions: Regions
    frontier: shapely.Geometry
    tied: shapely.Geometry


@dataclass(frozen=True)
class Result:
    fit: Fit
    query: Matrix
    tally: Tally
    numbers: Numbers


def _fit(settings: Settings) -> Fit:
    plane = settings.plane
    model = KNN(
        settings.k,
        scale=False,
        metric=settings.metric,
        feature_weights=[settings.weight_x, settings.weight_y],
        kernel=settings.kernel,
        width=settings.width,
    ).fit(plane.points, plane.classes)
    box, finest = plane.box, finest_grid(settings)
    shapes = regions(model, box, finest)
    # Unequal votes tie along lines, which have no area to shade.
    tied = tied_area(model, box, finest) if settings.kernel == "uniform" else NOTHING
    return Fit(model, shapes, borders(shapes), tied)


def run(settings: Settings) -> Result | NothingToLearn:
    plane = settings.plane
    if not len(plane.points):
        return NothingToLearn(plane, {"examples": 0}, "A vote needs examples.")
    fit, box = whatever_the_query(settings, _fit), plane.box
    query = query_in(box, settings)
    (tally,) = fit.model.tallies(query[None])
    names = [plane.class_names[c] for c in fit.model.classes_]
    radius = float(tally.distances[-1])
    numbers = {
        "answer": names[tally.winner],
        "voters": len(tally.rows),
        "distances": tally.distances.tolist(),
        "counts": {name: int((tally.classes == c).sum()) for c, name in enumerate(names)},
        "shares": dict(zip(names, (tally.totals / tally.totals.sum()).tolist(), strict=True)),
        "decided_by": tally.decided_by,
        "k": fit.model.k_,
        "reach": [radius / w if w > 1e-9 else None for w in fit.model.space_.weights.tolist()],
        "tied_share": fit.tied.area / box.area,
    }
    return Result(fit, query, tally, numbers)


def show(settings: Settings, result: Result) -> View:
    fit, tally, plane = result.fit, result.tally, settings.plane
    box, many = plane.box, settings.part == "classes"
    weights, classes = fit.model.space_.weights, fit.model.classes_
    ball = weighted_ball(result.query, tally.distances[-1], settings.metric, weights, box)
    size = 12 if len(plane.points) <= 100 else 7
    marks: list[Mark] = [
        *class_areas(fit.regions, 0.12),
        Area(fit.tied, MUTED, 0.4),
        Line(fit.frontier, MUTED, 1),
        ball_mark(ball),
        *voter_marks(
            result.query, plane.points[tally.rows], classes[tally.classes], tally.votes, box
        ),
        *(class_dots(plane.points, plane.classes, size) if many else [examples(plane)]),
        query_handle(result.query),
    ]
    panels = [
        plane_panel("knn", "The query and its neighbors", plane, marks, knob="k"),
        ballot_panel(tally, classes, plane.class_names, counted=settings.kernel == "uniform"),
    ]
    legend = [*class_legend(plane.class_names if many else ()), Key("query", FOCUS, "circle")]
    if not fit.tied.is_empty:
        share = percent(result.numbers["tied_share"])
        legend.append(Key(f"tied vote: {share} of the area", MUTED, "area"))
    buttons = []
    if settings.kernel == "inverse":
        nearest = plane.points[tally.rows[0]].tolist()
        buttons.append(Button("Onto the nearest", dict(zip(QUERY, nearest, strict=True))))
    description = (
        "A query among labeled examples, the ball that holds its neighbors, and their votes."
    )
    scene = Scene(panels, description, legend, buttons=buttons)
    setup = (
        "Drag the pink query. Among many classes the largest pile wins, even short of half."
        if many
        else "Drag the pink query. Its ball grows until it holds k examples, and only those vote."
    )
    notes = k_notes(settings.k, len(plane.points))
    return View(setup, scene, _finding(settings, result.numbers), notes)


def _finding(settings: Settings, numbers: Numbers) -> str:
    answer, voters, counts = numbers["answer"], numbers["voters"], numbers["counts"]
    share, rival = numbers["shares"][answer], max(counts, key=counts.get)
    if numbers["decided_by"] in TIE_RULES:
        level = [name for name, own in numbers["shares"].items() if np.isclose(own, share)]
        each = counted(counts[answer], "vote") if settings.kernel == "uniform" else percent(share)
        outcome = f"{listed(level)} tie at {each} each. {tie_rule_sentence(numbers)}"
    elif settings.kernel == "inverse" and numbers["distances"][0] == 0:
        outcome = (
            f"At distance 0, what lies under the query takes the whole vote, and {answer} wins."
        )
    elif counts[rival] > counts[answer]:
        outcome = (
            f"{answer} has {counted(counts[answer], 'neighbor')} to {rival}'s {counts[rival]}, "
            f"yet wins with {percent(share)} of the vote: nearer ones count for more."
        )
    elif settings.kernel != "uniform":
        outcome = (
            f"{answer} wins with {percent(share)} of the vote, from {counts[answer]} of the "
            f"{counted(voters, 'neighbor')}."
        )
    elif voters == 1:
        outcome = f"The nearest example alone decides: the answer is {answer}."
    else:
        outcome = f"{answer} wins with {counts[answer]} of the {voters} votes."
    if voters > numbers["k"]:
        return f"{outcome} A tie at the ball's edge lets {voters} vote, not {numbers['k']}."
    return outcome + _ball_shape(numbers) if len(outcome) < SHORT_FINDING else outcome


def _ball_shape(numbers: Numbers) -> str:
    across, up = numbers["reach"]
    if across is None or up is None:
        return " With one feature ignored, the ball is a stripe."
    if across == up or not min(across, up):
        return ""
    heavy, shape = ("across", "tall as it is wide") if across < up else ("up", "wide as it is tall")
    ratio = max(across, up) / min(across, up)
    return f" Gaps {heavy} count for more, so the ball is {ratio:.3g} times as {shape}."
