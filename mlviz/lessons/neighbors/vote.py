"""A query, its neighbors and their votes, among two classes or many."""

from dataclasses import dataclass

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
from mlviz.lessons.neighbors.compute.ledger import Ledger, ledger_of
from mlviz.lessons.neighbors.draw.ledger import ledger_panel
from mlviz.lessons.neighbors.draw.votes import ball_mark, ballot_panel, voter_marks
from mlviz.lessons.neighbors.query import finest_grid, query_handle, query_in, whatever_the_query
from mlviz.lessons.neighbors.settings import QUERY, Settings
from mlviz.lessons.neighbors.words import vote_finding
from mlviz.wording import percent

LEDGER_TITLES = {
    "uniform": "Each weighs 1",
    "inverse": "Weight = 1 / distance",
    "gaussian": "Gaussian weights",
}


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
    ledger: Ledger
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
    ledger = ledger_of(tally, settings.kernel, settings.width)
    numbers = {
        "answer": names[tally.winner],
        "voters": len(tally.rows),
        "distances": tally.distances.tolist(),
        "weights": ledger.weights.tolist(),
        "totals": dict(zip(names, ledger.totals.tolist(), strict=True)),
        "counts": {name: int((tally.classes == c).sum()) for c, name in enumerate(names)},
        "shares": dict(zip(names, (tally.totals / tally.totals.sum()).tolist(), strict=True)),
        "decided_by": tally.decided_by,
        "k": fit.model.k_,
        "reach": [radius / w if w > 1e-9 else None for w in fit.model.space_.weights.tolist()],
        "tied_share": fit.tied.area / box.area,
    }
    return Result(fit, query, tally, ledger, numbers)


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
    title = "Weights, with #1's as 1" if result.ledger.relative else LEDGER_TITLES[settings.kernel]
    panels = [
        plane_panel("knn", "The query and its neighbors", plane, marks, knob="k"),
        ledger_panel(title, tally, result.ledger, classes),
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
        "A query among labeled examples, the ball that holds its neighbors, "
        "each one's distance and weight, and their votes."
    )
    scene = Scene(panels, description, legend, buttons=buttons)
    setup = (
        "Drag the pink query. Among many classes the largest pile wins, even short of half."
        if many
        else "Drag the pink query. Its ball grows until it holds k examples, and only those vote."
    )
    notes = [*_ledger_notes(settings, result), *k_notes(settings.k, len(plane.points))]
    return View(setup, scene, vote_finding(settings.kernel, result.numbers), notes)


def _ledger_notes(settings: Settings, result: Result) -> list[str]:
    """What it takes to get the distances from the picture, and the weights from the distances."""
    notes = []
    if not settings.generated:
        notes.append("Distances are measured with each feature's training range scaled to 1.")
    if (settings.weight_x, settings.weight_y) != (1, 1):
        across, up = settings.weight_x, settings.weight_y
        notes.append(f"In a distance, gaps across are multiplied by {across:g}, and up by {up:g}.")
    if settings.kernel == "gaussian":
        notes.append(f"At distance d, the Gaussian is exp(−d² / (2 × {settings.width:g}²)).")
    inverse, nearest = settings.kernel == "inverse", result.tally.distances[0]
    if inverse and not nearest:
        notes.append("1 / 0 has no value, so an example at distance 0 weighs 1, and any other 0.")
    elif result.ledger.relative:
        extreme = "large" if inverse and nearest < 1 else "small"
        notes.append(f"The weights are too {extreme} to print, so each is divided by #1's.")
    return notes
