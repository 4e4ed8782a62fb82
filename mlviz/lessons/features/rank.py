"""Let a program write the candidates, and rank them by information gain."""

from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.experiments.candidate_features import Candidate, ranked_candidates, sides_of
from mlviz.figures.gain_rankings import Entry, ranking_panel
from mlviz.figures.scene import Area, Line, Mark, Scene, Stepper
from mlviz.figures.theme import CLASS_COLORS, FOCUS
from mlviz.geometry.regions import borders
from mlviz.learners.constructed_features import FORMULAS, LinearOnFormulas, construct
from mlviz.lessons.features.plane import BOX, accuracy, plane_panel, scored_on, sheet
from mlviz.lessons.features.settings import Settings
from mlviz.lessons.lesson import Numbers, View, percent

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


def run(plane: Plane) -> Result:
    candidates = ranked_candidates(plane.points, plane.classes)
    best = candidates[0].name
    learners = {"linear": LinearOnFormulas(), "with_best": LinearOnFormulas([best])}
    numbers = {
        "examples": len(plane.points),
        "candidates": len(candidates),
        "best": best,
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
    finding = _finding(result.numbers)
    scene = Scene(
        [
            plane_panel(result.plane, question, marks),
            ranking_panel("The candidates, best first", _entries(result.candidates, settings.step)),
        ],
        f"The cut that {picked.name} makes, beside the ranking. {finding}",
        sheet=sheet(settings),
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


def _finding(numbers: Numbers) -> str:
    best, gain, score = numbers["best"], numbers["gain"], numbers["accuracy"]
    if best in GIVEN:
        return (
            f"No formula gains more than plain {best}, at {gain[best]:.2f} bits. On x and y, the "
            f"linear learner's {numbers['scored_on']} accuracy is {percent(score['linear'])}."
        )
    return (
        f"First comes {best}, with {gain[best]:.2f} bits; x gains {gain['x']:.2f} and y "
        f"{gain['y']:.2f}. Adding it takes the linear learner's {numbers['scored_on']} accuracy "
        f"from {percent(score['linear'])} to {percent(score['with_best'])}."
    )
