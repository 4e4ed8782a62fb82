"""Gradient descent, walking the surface of all lines' errors."""

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.learners.columns import Matrix
from mlviz.lessons.regression.compute.lines import (
    descend,
    largest_rate,
    least_squares,
    mean_squared,
)
from mlviz.lessons.regression.draw.lines import (
    fit_panel,
    line_mark,
    square_marks,
    squares_note,
    surface_panel,
)
from mlviz.lessons.regression.every_part import columns, in_units, lacking, line_in_units
from mlviz.lessons.regression.settings import SURFACE, Settings
from mlviz.wording import counted, figure

SETUP = "Each spot of the map is a line. A step goes downhill. Press play, or drag the start."
SCALED = "The steps are taken on the two columns as scaled for the picture."


def run(settings: Settings) -> Result[Matrix] | NothingToLearn:
    plane = settings.plane
    if nothing := lacking(plane, plane):
        return nothing
    path = descend(plane.points, np.array([settings.slope, settings.height]), settings.rate).path
    errors = [in_units(plane, mean_squared(line, plane.points)) for line in path]
    step = min(settings.step, len(path) - 1)
    least = in_units(plane, mean_squared(least_squares(plane.points), plane.points))
    numbers = columns(plane) | {
        "steps_taken": step,
        "errors": errors[: step + 1],
        "error": errors[step],
        "best_error": least,
        "line": line_in_units(plane, path[step]),
        "largest_rate": largest_rate(plane.points),
    }
    return Result(path, numbers)


def show(settings: Settings, result: Result[Matrix]) -> View:
    plane, path, numbers = settings.plane, result.value, result.numbers
    step, surface = numbers["steps_taken"], Box(*SURFACE)
    best = least_squares(plane.points)
    marks = [
        *square_marks(path[step], plane.points, FOCUS),
        line_mark(best, INK, "dash", 2),
        line_mark(path[step], FOCUS),
    ]
    scene = Scene(
        [
            surface_panel(plane, surface, path[: step + 1]),
            fit_panel(f"The line after {counted(step, 'step')}", plane, marks),
        ],
        "A path down a map of the error by slope and height, and the line that it has reached.",
        [
            Key("least squares", INK, "star"),
            Key("its line", INK, "dash"),
            Key("the line now", FOCUS, "ring"),
        ],
        stepper=Stepper("step", range(len(path)), f"step {step}", 0.25),
    )
    off_map = [
        f"{name} lies off the map."
        for name, line in (("The best line", best), ("The line now", path[step]))
        if np.abs(surface.to_unit(line) - 0.5).max() > 0.5
    ]
    notes = [*off_map, squares_note(plane), "" if settings.generated else SCALED]
    return View(SETUP, scene, _finding(settings, numbers), notes)


def _finding(settings: Settings, numbers: Numbers) -> str:
    errors, step = numbers["errors"], numbers["steps_taken"]
    first, now, least = (figure(e) for e in (errors[0], errors[-1], numbers["best_error"]))
    if not step:
        return f"The first line has a mean squared error of {first}. The bottom is at {least}."
    told = f"In {counted(step, 'step')} the mean squared error has gone from {first} to {now}"
    if settings.rate > numbers["largest_rate"]:
        return (
            f"{told}. Above a step size of about {figure(numbers['largest_rate'], 2)}, each step "
            "overshoots the valley by more than the last, so it cannot settle."
        )
    if now == least:
        return f"{told}. To three digits, that is the bottom."
    return f"{told}. The bottom is at {least}."
