"""A query, its neighbors and their votes, among two classes or many."""

from dataclasses import dataclass

import numpy as np
import shapely

from mlviz.data.plane import Plane
from mlviz.figures.planes import class_areas, class_dots, class_legend, plane_axes, plane_editor
from mlviz.figures.scene import Area, Button, Examples, Key, Line, Mark, Panel, Scene
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import NOTHING, Box
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders, regions
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import KNN, Tally
from mlviz.lessons.neighbors import plane as shared
from mlviz.lessons.neighbors.compute.balls import weighted_ball
from mlviz.lessons.neighbors.compute.ties import tied_ground
from mlviz.lessons.neighbors.draw.votes import ball_mark, ballot_panel, voter_marks
from mlviz.lessons.neighbors.settings import Settings
from mlviz.wording import counted, percent

# A finding of fewer letters has room for a second sentence.
SHORT_FINDING = 70
TIE_RULES = {
    "nearest": "it has the nearest example",
    "commoner": "it is as near, and the commoner class",
    "name": "it is as near and as common, and is listed first",
}


@dataclass(frozen=True)
class Ground:
    plane: Plane
    model: KNN
    regions: Regions
    frontier: shapely.Geometry
    tied: shapely.Geometry


@dataclass(frozen=True)
class Result:
    ground: Ground
    query: Matrix
    tally: Tally
    numbers: Numbers


def _survey(settings: Settings, plane: Plane) -> Ground | shared.TooFew:
    if not len(plane.points):
        return shared.TooFew(plane)
    model = KNN(
        settings.k,
        scale=False,
        metric=settings.metric,
        feature_weights=[settings.weight_x, settings.weight_y],
        kernel=settings.kernel,
        width=settings.width,
    ).fit(plane.points, plane.classes)
    box, finest = Box(*plane.bounds), shared.finest(settings)
    shapes = regions(model, box, finest)
    # Unequal votes tie along lines, which have no area to shade.
    tied = tied_ground(model, box, finest) if settings.kernel == "uniform" else NOTHING
    return Ground(plane, model, shapes, borders(shapes), tied)


def run(settings: Settings) -> Result | shared.TooFew:
    ground = shared.whatever_the_query(settings, _survey)
    if isinstance(ground, shared.TooFew):
        return ground
    box = Box(*ground.plane.bounds)
    query = shared.query_in(box, settings)
    (tally,) = ground.model.tallies(query[None])
    names = [ground.plane.class_names[c] for c in ground.model.classes_]
    radius = float(tally.distances[-1])
    numbers = shared.tally_numbers(tally, names) | {
        "k": ground.model.k_,
        "reach": [radius / w if w > 1e-9 else None for w in ground.model.space_.weights.tolist()],
        "tied_share": ground.tied.area / box.area,
    }
    return Result(ground, query, tally, numbers)


def show(settings: Settings, result: Result) -> View:
    ground, tally, plane = result.ground, result.tally, result.ground.plane
    box, many = Box(*plane.bounds), settings.part == "classes"
    weights = ground.model.space_.weights
    ball = weighted_ball(result.query, tally.distances[-1], settings.metric, weights, box)
    classes = ground.model.classes_
    size = 12 if len(plane.points) <= 100 else 7
    marks: list[Mark] = [
        *class_areas(ground.regions, 0.12),
        Area(ground.tied, MUTED, 0.4),
        Line(ground.frontier, MUTED, 1),
        ball_mark(ball),
        *voter_marks(
            result.query,
            plane.points[tally.rows],
            classes[tally.classes],
            tally.votes,
            box,
        ),
    ]
    marks += (
        class_dots(plane.points, plane.classes, size)
        if many
        else [Examples(plane.points, plane.classes)]
    )
    title = "The query and its neighbors"
    marks.append(shared.handle(result.query))
    panels = [
        Panel("knn", title, box, marks, plane_axes(plane), fitted=len(plane.points), knob="k"),
        ballot_panel(tally, classes, plane.class_names, counted=settings.kernel == "uniform"),
    ]
    legend = [*class_legend(plane.class_names if many else ()), Key("query", FOCUS, "circle")]
    if not ground.tied.is_empty:
        legend.append(
            Key(f"tied vote: {percent(result.numbers['tied_share'])} of the area", MUTED, "area")
        )
    buttons = []
    if settings.kernel == "inverse":
        nearest = plane.points[tally.rows[0]].tolist()
        buttons.append(Button("Onto the nearest", dict(zip(shared.QUERY, nearest, strict=True))))
    scene = Scene(
        panels,
        "A query among labeled examples, the ball that holds its neighbors, and their votes.",
        legend,
        None if many else plane_editor("points", settings.base()),
        buttons=buttons,
        columns=2,
    )
    setup = (
        "Drag the pink query. Among many classes the largest pile wins, even short of half."
        if many
        else "Drag the pink query. Its ball grows until it holds k examples, and only those vote."
    )
    return View(setup, scene, finding(settings, result.numbers), shared.notes(settings, plane))


def finding(settings: Settings, numbers: Numbers) -> str:
    answer, voters, counts = numbers["answer"], numbers["voters"], numbers["counts"]
    share, rival = numbers["shares"][answer], max(counts, key=counts.get)
    if numbers["decided_by"] in TIE_RULES:
        level = [name for name, own in numbers["shares"].items() if np.isclose(own, share)]
        each = counted(counts[answer], "vote") if settings.kernel == "uniform" else percent(share)
        outcome = (
            f"{', '.join(level[:-1])} and {level[-1]} tie at {each} each. "
            f"The tie rule picks {answer}: {TIE_RULES[numbers['decided_by']]}."
        )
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
