"""A line placed by hand, against the least-squares one."""

import numpy as np

from mlviz.figures.bars import Bar, bar_panel
from mlviz.figures.scene import Button, Handle, Key, Scene
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.learners.columns import Matrix
from mlviz.lessons.regression.compute.lines import least_squares, mean_squared
from mlviz.lessons.regression.draw.lines import fit_panel, line_mark, square_marks, squares_note
from mlviz.lessons.regression.every_part import columns, equation, in_units, lacking, line_in_units
from mlviz.lessons.regression.settings import Settings
from mlviz.wording import figure

# The two handles slide up and down so far left and right of the middle.
GRIP = 2.0
SETUP = "Each example's miss is the side of a square. Drag the two pink dots to shrink the squares."


def run(settings: Settings) -> Result[tuple[Matrix, Matrix]] | NothingToLearn:
    plane = settings.plane
    if nothing := lacking(plane, plane):
        return nothing
    left, right = settings.left, settings.right
    yours, best = np.array([(right - left) / GRIP, right + left]) / 2, least_squares(plane.points)
    numbers = columns(plane) | {
        "error": in_units(plane, mean_squared(yours, plane.points)),
        "best_error": in_units(plane, mean_squared(best, plane.points)),
        "line": line_in_units(plane, yours),
        "best_line": line_in_units(plane, best),
    }
    return Result((yours, best), numbers)


def show(settings: Settings, result: Result[tuple[Matrix, Matrix]]) -> View:
    plane, (yours, best), numbers = settings.plane, result.value, result.numbers
    marks = [
        *square_marks(yours, plane.points, FOCUS),
        *([line_mark(best, INK, "dash", 2.5)] if settings.best else []),
        line_mark(yours, FOCUS),
        Handle(-GRIP, settings.left, (None, "left")),
        Handle(GRIP, settings.right, (None, "right")),
    ]
    error, least = numbers["error"], numbers["best_error"]
    bars = [
        Bar("Your line", error, figure(error), FOCUS),
        Bar("Best line", least, figure(least), INK),
    ]
    longest = max(error, in_units(plane, 1))
    scene = Scene(
        [
            fit_panel("Your line", plane, marks, caption=equation(plane, numbers["line"])),
            bar_panel("errors", "Mean squared error", bars, longest, aspect=1.1),
        ],
        "A line through examples with a square on each miss, and the squares' mean area.",
        [Key("least squares", INK, "dash")] if settings.best else [],
        buttons=[
            Button(
                f"{'Hide' if settings.best else 'Show'} the best line", {"best": not settings.best}
            )
        ],
        columns=1,
        lead=0.76,
    )
    best_line = (
        f"The best line is {equation(plane, numbers['best_line'])}." if settings.best else ""
    )
    return View(SETUP, scene, f"{_finding(numbers)} {best_line}".strip(), [squares_note(plane)])


def _finding(numbers: Numbers) -> str:
    error, least = (figure(numbers[key]) for key in ("error", "best_error"))
    told = f"Your squares have a mean area of {error}."
    if error == least:
        return f"{told} To three digits, no line does better."
    return f"{told} The least that any line can get is {least}."
