"""Let a program write the candidates, and rank them by information gain."""

from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.figures.scene import Area, Line, Mark, Scene, Stepper
from mlviz.figures.theme import CLASS_COLORS, FOCUS
from mlviz.frame.view import Numbers, View
from mlviz.geometry.regions import borders
from mlviz.learners.weights.constructed_features import FORMULAS, LinearOnFormulas, construct
from mlviz.lessons.features.compute.candidate_features import Candidate, ranked_candidates, sides_of
from mlviz.lessons.features.draw.gain_rankings import Entry, ranking_panel
from mlviz.lessons.features.plane import BOX, accuracy, editor, plane_panel, scored_on
from mlviz.lessons.features.settings import Settings
from mlviz.wording import percent

SETUP = (
    f"A program wrote {len(FORMULAS)} formulas. Each is scored by how much its best cut tells "
    "about the class: its information gain. Pick one."
)
ROWS = 10
GIVEN = ("x", "y")


@dataclass(frozen=True)
class Result:
    plane: Plane
    candidates: list[Candidate]
    numbers: Numbers


def run(settings: Settings, plane: Plane) -> Result:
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
        "accuracy": {
            id: accuracy(learner.fit(plane.points, plane.classes), plane)
            for id, learner in learners.items()
        },
    }
    return Result(plane, candidates, numbers)


def show(settings: Settings, result: Result) -> View:
    picked, count = result.candidates[settings.step - 1], len(result.candidates)
    sides = sides_of(lambda points: construct([picked.name], points)[:, 0] - picked.cut, BOX)
    colors = CLASS_COLORS[picked.below], CLASS_COLORS[picked.above]
    marks: list[Mark] = [Area(shape, colors[side]) for side, shape in sides.items()]
    marks.append(Line(borders(sides), FOCUS, 3))
    question = f"Is {picked.name} above {picked.cut:z.2f}?".replace("-", "−")
    finding = _finding(settings.step, result.numbers)
    scene = Scene(
        [
            plane_panel(result.plane, question, marks),
            ranking_panel("The candidates, best first", _entries(result.candidates, settings.step)),
        ],
        f"The cut that {picked.name} makes, beside the ranking. {finding}",
        editor=editor(settings),
        stepper=Stepper("step", range(1, count + 1), f"{settings.step} of {count}"),
        columns=2,
    )
    return View(SETUP, scene, finding)


def _entries(candidates: list[Candidate], step: int) -> list[Entry]:
    """The page of the ranking that holds the picked one, and x and y wherever they came."""
    first = min((step - 1) // ROWS * ROWS, len(candidates) - ROWS) + 1
    return [
        Entry(place, c.name, c.gain, place == step, {"step": place}, "given" * (c.name in GIVEN))
        for place, c in enumerate(candidates, 1)
        if first <= place < first + ROWS or c.name in GIVEN
    ]


def _finding(place: int, numbers: Numbers) -> str:
    name, gain = numbers["picked"], numbers["gain"]
    before, after = (percent(numbers["accuracy"][id]) for id in ("linear", "with_picked"))
    score = f"{numbers['scored_on']} accuracy"
    ranked = f"Ranked number {place}, {name} gains {gain[name]:.2f} bits"
    if name in GIVEN:
        return f"{ranked}. The linear learner has it already, and its {score} is {before}."
    change = f"stays at {after}" if before == after else f"goes from {before} to {after}"
    return (
        f"{ranked}, against {gain['x']:.2f} for x and {gain['y']:.2f} for y. "
        f"With it, the linear learner's {score} {change}."
    )
