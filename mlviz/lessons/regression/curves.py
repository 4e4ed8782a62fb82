"""Polynomials of rising degree, and a penalty that reins one in."""

from dataclasses import dataclass, replace

import numpy as np

from mlviz.data.plane import Plane
from mlviz.figures.planes import held_out_legend
from mlviz.figures.scales import Scale, log_scale
from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import INK, MUTED
from mlviz.frame.plane_view import NothingToLearn
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Matrix
from mlviz.lessons.regression.compute import polynomials
from mlviz.lessons.regression.compute.pairs import truth
from mlviz.lessons.regression.compute.polynomials import MOST_DEGREE, heights, mean_squared
from mlviz.lessons.regression.draw import curves
from mlviz.lessons.regression.draw.curves import ALONG, ERROR_KEYS, curve_mark
from mlviz.lessons.regression.every_part import columns, in_units, lacking
from mlviz.lessons.regression.settings import STRENGTHS, Settings
from mlviz.wording import counted, figure, power_of_ten

SCALED = "The weights are for x scaled to run from −1 to 1 across the picture"


@dataclass(frozen=True)
class Result:
    plane: Plane
    weights: Matrix
    # Of the same degree, with no penalty.
    unpenalized: Matrix
    numbers: Numbers


def _examples(settings: Settings) -> Plane | NothingToLearn:
    plane = settings.plane.with_test_set()
    if plane.held_out:
        plane = replace(plane, notes=("The ringed third of the examples is held out for testing.",))
    if not len(plane.test_points):
        need = "Every third example is held out to test the curve."
        return NothingToLearn(settings.plane, {"error": None}, need, "Click to add examples.")
    return lacking(settings.plane, plane) or plane


def _errors(plane: Plane, fits: list[Matrix], now: int) -> Numbers:
    train, test = (
        [in_units(plane, mean_squared(weights, points)) for weights in fits]
        for points in (plane.points, plane.test_points)
    )
    return columns(plane) | {
        "train_errors": train,
        "test_errors": test,
        "train_error": train[now],
        "test_error": test[now],
        "weights": fits[now].tolist(),
    }


def run_degree(settings: Settings) -> Result | NothingToLearn:
    if isinstance(plane := _examples(settings), NothingToLearn):
        return plane
    degrees = range(polynomials.highest_degree(plane.points) + 1)
    fits = [polynomials.least_squares(plane.points, degree) for degree in degrees]
    degree = min(settings.value("degree"), degrees[-1])
    numbers = _errors(plane, fits, degree)
    numbers |= {"fitted_degree": degree, "best_degree": int(np.argmin(numbers["test_errors"]))}
    return Result(plane, fits[degree], fits[degree], numbers)


def run_penalty(settings: Settings) -> Result | NothingToLearn:
    if isinstance(plane := _examples(settings), NothingToLearn):
        return plane
    degree = min(max(settings.value("degree"), 1), polynomials.highest_degree(plane.points))
    strengths = sorted({*STRENGTHS, settings.strength})
    fits = list(polynomials.penalized(plane.points, degree, settings.penalty, np.array(strengths)))
    now, free = strengths.index(settings.strength), polynomials.least_squares(plane.points, degree)
    numbers = _errors(plane, fits, now) | {
        "fitted_degree": degree,
        "strengths": strengths,
        "zeros": int((fits[now][1:] == 0).sum()),
        "largest_weight": float(np.abs(fits[now][1:]).max()),
        "unpenalized_largest_weight": float(np.abs(free[1:]).max().round(12)),
        "unpenalized_test_error": in_units(plane, mean_squared(free, plane.test_points)),
    }
    return Result(plane, fits[now], free, numbers)


def _notes(settings: Settings, result: Result) -> list[str]:
    plane, degree = result.plane, result.numbers["fitted_degree"]
    limited = f"These examples can settle no degree above {degree}."
    if degree > settings.value("degree"):
        return ["A constant has no weight to penalize, so this is degree 1.", *plane.notes]
    tested = f"Errors are mean squared. The test is on {len(plane.test_points):,} other examples."
    return [limited if degree < settings.value("degree") else "", tested, *plane.notes]


def show_degree(settings: Settings, result: Result) -> View:
    plane, numbers = result.plane, result.numbers
    degree, degrees = numbers["fitted_degree"], range(len(numbers["test_errors"]))
    is_known = settings.generated and not plane.held_out
    true = [curve_mark(truth(ALONG, settings.value("bend")), MUTED, "dash", 2)] if is_known else []
    across = Scale("Degree", 0, MOST_DEGREE, {d: str(d) for d in range(MOST_DEGREE + 1)})
    plot = curves.errors_plot(
        across, degrees, numbers["train_errors"], numbers["test_errors"], degree
    )
    scene = Scene(
        [
            curves.curve_panel(f"Degree {degree}", plane, settings.plane, result.weights, true),
            plot.panel("errors", "Error at each degree"),
        ],
        "A least-squares polynomial, and its training and test error at each degree.",
        [*[Key("the true curve", MUTED, "dash")] * is_known, *ERROR_KEYS, *held_out_legend(plane)],
        stepper=Stepper("degree", degrees, f"degree {degree}"),
    )
    setup = "Each degree adds one more power of x, which allows the least-squares curve more bends."
    return View(setup, scene, _about_degree(numbers), _notes(settings, result))


def _about_degree(numbers: Numbers) -> str:
    degree, best = numbers["fitted_degree"], numbers["best_degree"]
    test, lowest = (figure(numbers["test_errors"][each]) for each in (degree, best))
    told = (
        f"At degree {degree} the error is {figure(numbers['train_error'])} on the training "
        f"examples and {test} on the test examples."
    )
    if test == lowest:
        return f"{told} No degree tests better."
    told += f" Degree {best} tests best, at {lowest}"
    clearly_worse = 1.2 * numbers["test_errors"][best]
    if degree > best and numbers["test_error"] > clearly_worse:
        return f"{told}, so this curve overfits."
    if degree < best and min(numbers["train_error"], numbers["test_error"]) > clearly_worse:
        return f"{told}, so this curve underfits."
    return f"{told}."


def show_penalty(settings: Settings, result: Result) -> View:
    plane, numbers = result.plane, result.numbers
    name, free = settings.penalty.capitalize(), heights(result.unpenalized, ALONG)
    ticks = {10.0**e: power_of_ten(e) for e in range(-6, 1, 2)}
    across = log_scale("Strength", STRENGTHS[0], STRENGTHS[-1], ticks)
    errors = numbers["train_errors"], numbers["test_errors"]
    plot = curves.errors_plot(across, numbers["strengths"], *errors, settings.strength)
    title = f"{name}, degree {numbers['fitted_degree']}"
    behind = [curve_mark(free, MUTED, "dot", 2)]
    zero = [Key("exactly zero", INK, "x")] if numbers["zeros"] else []
    scene = Scene(
        [
            curves.curve_panel(title, plane, settings.plane, result.weights, behind),
            curves.weights_panel(result.weights),
            plot.panel("errors", "Error at each strength"),
        ],
        "A polynomial with a penalty on its weights, those weights, and its error by strength.",
        [Key("no penalty", MUTED, "dot"), *ERROR_KEYS, *zero, *held_out_legend(plane)],
        stepper=Stepper("strength", STRENGTHS, f"strength {figure(settings.strength)}", 0.5),
        columns=1,
        lead=0.6,
    )
    charge = "squares" if settings.penalty == "ridge" else "sizes"
    setup = (
        f"{name} adds a penalty to the error: a strength, times the sum of the weights' {charge}."
    )
    scaled = f"{SCALED}{'' if settings.generated else ', and for y as scaled to it'}."
    return View(setup, scene, _about_penalty(numbers), [scaled, *_notes(settings, result)])


def _about_penalty(numbers: Numbers) -> str:
    def change(key: str) -> str:
        before, after = (figure(numbers[name]) for name in (f"unpenalized_{key}", key))
        return f"stays at {after}" if before == after else f"goes from {before} to {after}"

    zeros = numbers["zeros"]
    gone = f"It zeroes {counted(zeros, 'weight')}" if zeros else "No weight is exactly zero"
    return (
        f"With the penalty, the largest weight's size {change('largest_weight')}, and the test "
        f"error {change('test_error')}. {gone}."
    )
