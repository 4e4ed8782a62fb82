"""Let a program write the candidates, and rank them by information gain."""

from mlviz.data.plane import Plane
from mlviz.figures.bars import Bar
from mlviz.figures.scene import Area, Line, Mark, Scene, Stepper
from mlviz.figures.theme import CLASS_COLORS, FOCUS
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.geometry.contours import sides_of
from mlviz.geometry.regions import borders
from mlviz.learners.weights.constructed_features import FORMULAS, LinearOnFormulas, construct
from mlviz.lessons.features.compute import (
    SQUARE,
    Candidate,
    accuracy,
    ranked_candidates,
    rounded,
    scored_on,
)
from mlviz.lessons.features.draw import bits, gain_bar, ranking_panel, square_panel
from mlviz.lessons.features.settings import Settings
from mlviz.wording import counted, percent, shortened

SETUP = (
    f"A program wrote {len(FORMULAS)} formulas. Each is scored by how much its best cut tells "
    "about the class: its information gain. Pick one."
)
ROWS = 10
GIVEN = ("x", "y")
SUMS = ("x + y", "x − y")


def run(settings: Settings) -> Result[list[Candidate]] | NothingToLearn:
    plane = settings.plane
    if not plane.learnable:
        return NothingToLearn(plane, {"examples": len(plane.points)})
    candidates = ranked_candidates(plane.points, plane.classes)
    picked = candidates[settings.step - 1].name
    added = [] if picked in GIVEN else [picked]
    learners = {"linear": LinearOnFormulas(), "with_picked": LinearOnFormulas(added)}
    numbers = {
        "examples": len(plane.points),
        "candidates": len(candidates),
        "picked": picked,
        "gain": {candidate.name: candidate.gain for candidate in candidates},
        "scored_on": scored_on(plane),
        "accuracy": {id: accuracy(learner, plane) for id, learner in learners.items()},
    }
    return Result(candidates, numbers)


def show(settings: Settings, result: Result[list[Candidate]]) -> View:
    candidates = result.value
    picked, count = candidates[settings.step - 1], len(candidates)
    sides = sides_of(lambda points: construct([picked.name], points)[:, 0] - picked.cut, SQUARE)
    colors = CLASS_COLORS[picked.below], CLASS_COLORS[picked.above]
    marks: list[Mark] = [Area(shape, colors[side]) for side, shape in sides.items()]
    marks.append(Line(borders(sides), FOCUS, 3))
    finding = _finding(settings.step, result.numbers)
    scene = Scene(
        [
            square_panel(_question(picked, settings.plane), settings.plane, marks),
            ranking_panel("The candidates, best first", _bars(candidates, settings.step)),
        ],
        f"The cut that {picked.name} makes, beside the ranking. {finding}",
        stepper=Stepper("step", range(1, count + 1), f"{settings.step} of {count}"),
    )
    return View(SETUP, scene, finding)


def _question(candidate: Candidate, plane: Plane) -> str:
    """A cut through x or y is given in the units of its axis."""
    if candidate.name not in GIVEN:
        return f"Is {candidate.name} above {rounded(candidate.cut)}?"
    feature = plane.features[GIVEN.index(candidate.name)]
    cut = rounded(feature.in_units(candidate.cut), feature.span)
    return f"Is {shortened(feature.name)} above {cut}?"


def _bars(candidates: list[Candidate], step: int) -> dict[int, Bar]:
    """The page of the ranking that holds the picked one, and x and y wherever they came."""
    first = min((step - 1) // ROWS * ROWS, len(candidates) - ROWS) + 1
    return {
        place: gain_bar(c.name, c.gain, place == step, {"step": place}, "given" * (c.name in GIVEN))
        for place, c in enumerate(candidates, 1)
        if first <= place < first + ROWS or c.name in GIVEN
    }


def _finding(place: int, numbers: Numbers) -> str:
    name, gain = numbers["picked"], {id: bits(value) for id, value in numbers["gain"].items()}
    before, after = (percent(numbers["accuracy"][id]) for id in ("linear", "with_picked"))
    score = f"{numbers['scored_on']} accuracy"
    level = list(gain.values()).count(gain[name]) - 1
    tie = f" (tied with {counted(level, 'other')})" if level else ""
    ranked = f"At rank {place}{tie}, {name} gains {gain[name]} bits"
    if name in GIVEN:
        return f"{ranked}. The linear learner has it already, and its {score} is {before}."
    change = f"stays at {after}" if before == after else f"goes from {before} to {after}"
    ranked += f", against {gain['x']} for x and {gain['y']} for y"
    if name in SUMS:
        return f"{ranked}. A linear learner can make this sum itself; its {score} {change}."
    return f"{ranked}. With it, the linear learner's {score} {change}."
