"""The parts that are closed forms: the orange, the ball in the cube, the grid and coverage."""

import numpy as np

from mlviz.figures.scene import Key
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Result, View
from mlviz.lessons.curse.compute import closed_forms as exact
from mlviz.lessons.curse.compute.random_examples import Cloud, ball_cloud
from mlviz.lessons.curse.draw import clouds, volumes
from mlviz.lessons.curse.draw.curves import Curve, coverage_curve, share_curve, ties_curve
from mlviz.lessons.curse.every_part import result_of, view_of
from mlviz.lessons.curse.settings import EVERY_D, SKIN, Settings
from mlviz.wording import counted, exact_percent, percent, scientific

TRAINING_SETS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def share_text(log10: float) -> str:
    """A share to two digits, given as a logarithm because it may be far too small for a float."""
    return exact_percent(float(f"{10**log10:.2g}")) if log10 >= -4 else scientific(log10)


def run_orange(settings: Settings) -> Result[Cloud]:
    cloud = ball_cloud(settings.d, settings.seed)
    return result_of(settings, cloud, pulp_log10=float(exact.pulp_log10(settings.d, SKIN)))


def show_orange(settings: Settings, result: Result[Cloud]) -> View:
    d, cloud, numbers = settings.d, result.value, result.numbers
    pulp = numbers["pulp_log10"]
    reading, rest = percent(numbers["skin_fraction"], int(pulp < -2)), ""
    if pulp < -3:
        reading, rest = "over 99.9%", f" The pulp is just {share_text(pulp)} of it."
    curve = Curve(EVERY_D, exact.skin_fraction(EVERY_D, SKIN), d, reading)
    return view_of(
        settings,
        f"An orange is a ball whose skin is the outer {percent(SKIN)} of its radius. "
        "How much of it do you peel away?",
        [
            clouds.orange(cloud, SKIN),
            volumes.orange_by_area(pulp),
            share_curve(curve, "The skin takes over", "Skin's share of the volume"),
        ],
        [Key("skin", FOCUS, "area"), Key("pulp", SAMPLE, "area")],
        f"In {counted(d, 'dimension')}, the outer {percent(SKIN)} of the radius holds {reading} "
        f"of the orange.{rest}",
        "The first orange keeps each spot's distance from the center exact. In the second, skin "
        "and pulp have their true shares of the volume as area.",
    )


def run_ball(settings: Settings) -> Result[None]:
    return result_of(settings, None, corner_distance=float(exact.corner_distance(settings.d)))


def show_ball(settings: Settings, result: Result[None]) -> View:
    d, numbers = settings.d, result.numbers
    share, corner = numbers["ball_in_cube_log10"], numbers["corner_distance"]
    curve = Curve(EVERY_D, 10 ** exact.ball_in_cube_log10(EVERY_D), d, share_text(share))
    return view_of(
        settings,
        "Put the largest ball that fits inside a cube. It touches every face. "
        "How much of the cube does it fill?",
        [
            volumes.cube_slice(d, corner),
            volumes.ball_by_area(share),
            share_curve(curve, "The corners take over", "Ball's share of the cube"),
        ],
        [Key("ball", FOCUS, "area"), Key("cube", MUTED, "area")],
        f"In {counted(d, 'dimension')}, the ball fills {curve.reading} of the cube, whose corners "
        f"are {corner:.3g} times as far out as its faces."
        if d > 1
        else "In 1 dimension, ball and cube are the same stretch of line: the ball fills 100%.",
        "The slice is a flat cut through the center, to scale; the view zooms out as it grows. "
        "Beside it, the ball has its true share of the volume as area.",
    )


def run_grid(settings: Settings) -> Result[None]:
    return result_of(settings, None, tied_neighbors=exact.grid_neighbors(settings.d))


def show_grid(settings: Settings, result: Result[None]) -> View:
    d, tied = settings.d, f"{result.numbers['tied_neighbors']:,}"
    curve = Curve(EVERY_D, exact.grid_neighbors(EVERY_D), d, tied)
    fanned = " The axes are fanned out to fit the page; really, all are at right angles."
    return view_of(
        settings,
        "A test example sits on a regular grid, and training examples take all its other points. "
        "Which is its nearest neighbor?",
        [clouds.grid_star(d), ties_curve(curve)],
        [Key("test example", FOCUS, "circle"), Key("nearest neighbor", SAMPLE, "circle")],
        f"In {counted(d, 'dimension')}, {tied} examples tie for nearest, and distance gives no "
        "reason to prefer any of them.",
        "The count and the distances from the center are exact." + (fanned if d > 2 else ""),
    )


def run_coverage(settings: Settings) -> Result[None]:
    d = settings.d
    shares = {name: float(exact.coverage_log10(d, n)) for name, n in TRAINING_SETS.items()}
    return result_of(settings, None, coverage_log10=shares, inputs_log10=d * float(np.log10(2)))


def show_coverage(settings: Settings, result: Result[None]) -> View:
    d, shares = settings.d, result.numbers["coverage_log10"]
    curves = {
        f"a {name}": 10 ** exact.coverage_log10(EVERY_D, n) for name, n in TRAINING_SETS.items()
    }
    curve = Curve(
        EVERY_D, curves.pop("a trillion"), d, f"a trillion: {share_text(shares['trillion'])}"
    )
    # The finding is about the largest set that falls short, if any does.
    name = next((name for name in reversed(shares) if shares[name] < 0), "thousand")
    covers = (
        "can cover all" if shares[name] == 0 else f"at best cover {share_text(shares[name])} of"
    )
    return view_of(
        settings,
        "Each yes-or-no feature doubles the number of possible inputs. "
        "How many of them can a training set show you?",
        [
            volumes.covered_squares(
                [(f"a {name} examples", share, share_text(share)) for name, share in shares.items()]
            ),
            coverage_curve(curve, "a trillion", curves),
        ],
        [
            Key("covered", FOCUS, "area"),
            Key("never seen", MUTED, "area"),
            Key("a thousand, a million, a billion", MUTED),
        ],
        f"With {counted(d, 'yes-or-no feature')}, a {name} examples {covers} the possible inputs.",
        "The covered part has its true share as area. This is the best case, in which no example "
        "repeats while an input is still unseen.",
    )
