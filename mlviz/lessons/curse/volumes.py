"""The parts that are closed forms: the orange, the ball in the cube, the grid and coverage."""

import numpy as np

from mlviz.figures.scene import Key
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers
from mlviz.lessons.curse.compute import closed_forms as exact
from mlviz.lessons.curse.compute.random_examples import Cloud, ball_cloud
from mlviz.lessons.curse.draw import dimension_clouds, dimension_volumes
from mlviz.lessons.curse.draw.dimension_curves import Curve, coverage_curve, share_curve, ties_curve
from mlviz.lessons.curse.part import EVERY_D, SKIN, Screen, dimensions, share_text
from mlviz.wording import percent

TRAINING_SETS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def run_orange(d: int, seed: int) -> tuple[Cloud, Numbers]:
    return ball_cloud(d, seed), {"pulp_log10": float(exact.pulp_log10(d, SKIN))}


def show_orange(d: int, cloud: Cloud, numbers: Numbers) -> Screen:
    pulp = numbers["pulp_log10"]
    reading = held = percent(numbers["skin_fraction"])
    if pulp < -2:
        reading, held = "over 99%", f"all but {share_text(pulp)}"
    curve = Curve(EVERY_D, exact.skin_fraction(EVERY_D, SKIN), d, reading)
    return Screen(
        f"An orange is a ball whose skin is the outer {SKIN:.0%} of its radius. "
        "How much of it do you peel away?",
        [
            dimension_clouds.orange(cloud, SKIN),
            dimension_volumes.orange_by_area(pulp),
            share_curve("curve", "The skin takes over", "Skin's share of the volume", curve),
        ],
        [Key("skin", FOCUS, "area"), Key("pulp", SAMPLE, "area")],
        f"In {dimensions(d)}, the outer {SKIN:.0%} of the radius holds {held} of the orange.",
        "The first orange keeps each spot's distance from the center exact. In the second, skin "
        "and pulp have their true shares of the volume as area.",
    )


def run_ball(d: int, seed: int) -> tuple[None, Numbers]:
    return None, {"corner_distance": float(exact.corner_distance(d))}


def show_ball(d: int, _: None, numbers: Numbers) -> Screen:
    share, corner = numbers["ball_in_cube_log10"], numbers["corner_distance"]
    curve = Curve(EVERY_D, 10 ** exact.ball_in_cube_log10(EVERY_D), d, share_text(share))
    return Screen(
        "Put the largest ball that fits inside a cube. It touches every face. "
        "How much of the cube does it fill?",
        [
            dimension_volumes.cube_slice(d, corner),
            dimension_volumes.ball_by_area(share),
            share_curve("curve", "The corners take over", "Ball's share of the cube", curve),
        ],
        [Key("ball", FOCUS, "area"), Key("cube", MUTED, "area")],
        f"In {dimensions(d)}, the ball fills {curve.reading} of the cube, whose corners are "
        f"{corner:.3g} times as far out as its faces."
        if d > 1
        else "In 1 dimension, ball and cube are the same stretch of line: the ball fills 100%.",
        "The slice is a flat cut through the center, to scale; the view zooms out as it grows. "
        "Beside it, the ball has its true share of the volume as area.",
    )


def run_grid(d: int, seed: int) -> tuple[None, Numbers]:
    return None, {"tied_neighbors": exact.grid_neighbors(d)}


def show_grid(d: int, _: None, numbers: Numbers) -> Screen:
    tied = f"{numbers['tied_neighbors']:,}"
    curve = Curve(EVERY_D, np.log10(exact.grid_neighbors(EVERY_D)), d, tied)
    return Screen(
        "Training examples fill a regular grid, and a test example takes one grid point. "
        "Which is its nearest neighbor?",
        [dimension_clouds.grid_star(d), ties_curve(curve)],
        [Key("test example", FOCUS, "circle"), Key("nearest neighbor", SAMPLE, "circle")],
        f"In {dimensions(d)}, {tied} examples tie for nearest, and distance gives no reason to "
        "prefer any of them.",
        "The count and the distances from the center are exact. The axes are fanned out to fit "
        "the page; really, each is at right angles to all the others.",
    )


def run_coverage(d: int, seed: int) -> tuple[None, Numbers]:
    shares = {name: float(exact.coverage_log10(d, n)) for name, n in TRAINING_SETS.items()}
    return None, {"coverage_log10": shares, "inputs_log10": d * float(np.log10(2))}


def show_coverage(d: int, _: None, numbers: Numbers) -> Screen:
    shares = numbers["coverage_log10"]
    curves = {
        f"a {name}": 10 ** exact.coverage_log10(EVERY_D, n) for name, n in TRAINING_SETS.items()
    }
    curve = Curve(
        EVERY_D, curves.pop("a trillion"), d, f"a trillion: {share_text(shares['trillion'])}"
    )
    # The finding is about the largest set that falls short, if any does.
    name = next((name for name in reversed(shares) if shares[name] < 0), "thousand")
    features = "1 yes-or-no feature" if d == 1 else f"{d:,} yes-or-no features"
    covers = (
        "can cover all" if shares[name] == 0 else f"cover at most {share_text(shares[name])} of"
    )
    return Screen(
        "Each yes-or-no feature doubles the number of possible inputs. "
        "How many of them can a training set show you?",
        [
            dimension_volumes.covered_squares(
                [(f"a {name} examples", share, share_text(share)) for name, share in shares.items()]
            ),
            coverage_curve(curve, "a trillion", curves),
        ],
        [
            Key("covered", FOCUS, "area"),
            Key("never seen", MUTED, "area"),
            Key("a thousand, a million, a billion", MUTED),
        ],
        f"With {features}, a {name} examples {covers} the possible inputs.",
        "The covered part has its true share as area. This is the best case, in which no example "
        "repeats while an input is still unseen.",
    )
