"""What one far example does to the least-squares line."""

import numpy as np

from mlviz.figures.scene import Handle, Key, Scene
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, Result, View
from mlviz.learners.columns import Matrix
from mlviz.lessons.regression.compute.lines import least_squares, misses
from mlviz.lessons.regression.draw.lines import fit_panel, line_mark, square_marks, squares_note
from mlviz.lessons.regression.every_part import columns, equation, lacking, line_in_units
from mlviz.lessons.regression.settings import Settings
from mlviz.wording import figure, percent

SETUP = "One more example joins the others, and the best line is fitted again. Drag the pink dot."


def run(settings: Settings) -> Result[tuple[Matrix, Matrix]] | NothingToLearn:
    plane = settings.plane
    if nothing := lacking(plane, plane):
        return nothing
    points = np.vstack([plane.points, (settings.outlier_x, settings.outlier_y)])
    before, after = least_squares(plane.points), least_squares(points)
    areas = np.square(misses(after, points)).round(14)
    numbers = columns(plane) | {
        "line": line_in_units(plane, after),
        "line_without": line_in_units(plane, before),
        "outliers_share": float(areas[-1] / areas.sum()) if areas.any() else None,
        "examples": len(points),
    }
    return Result((before, after), numbers)


def show(settings: Settings, result: Result[tuple[Matrix, Matrix]]) -> View:
    plane, (before, after) = settings.plane, result.value
    outlier = np.array([[settings.outlier_x, settings.outlier_y]])
    marks = [
        *square_marks(after, plane.points, MUTED),
        *square_marks(after, outlier, FOCUS),
        line_mark(before, INK, "dash", 2),
        line_mark(after, INK),
        Handle(settings.outlier_x, settings.outlier_y, ("outlier_x", "outlier_y")),
    ]
    caption = equation(plane, result.numbers["line"])
    scene = Scene(
        [fit_panel("Least squares", plane, marks, caption=caption)],
        "The least-squares line with and without one more example.",
        [Key("with the pink example", INK), Key("without it", INK, "dash")],
    )
    return View(SETUP, scene, _finding(result.numbers), [squares_note(plane)])


def _finding(numbers: Numbers) -> str:
    before, after = (figure(numbers[key]["slope"]) for key in ("line_without", "line"))
    effect = (
        f"keeps the slope at {after}"
        if before == after
        else f"turns the slope from {before} to {after}"
    )
    told = f"One example among {numbers['examples']:,} {effect}."
    if (share := numbers["outliers_share"]) is None:
        return f"{told} All lie on the line."
    return f"{told} Its square has {percent(share)} of the area of them all."
