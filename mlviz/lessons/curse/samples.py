"""The parts that measure random examples: the shell, the faces, and nearest against farthest."""

from functools import lru_cache

import numpy as np

from mlviz.figures.scene import Key
from mlviz.figures.theme import CLASS_COLORS, CLASS_SHAPES, FOCUS, INK, SAMPLE, learner_style
from mlviz.frame.view import Numbers
from mlviz.lessons.curse.compute import closed_forms as exact
from mlviz.lessons.curse.compute.random_examples import (
    EXAMPLES,
    Cloud,
    Contrast,
    Faces,
    closer_to_face,
    contrasts,
    cube_faces,
    gaussian_cloud,
)
from mlviz.lessons.curse.draw import dimension_clouds
from mlviz.lessons.curse.draw.dimension_curves import (
    Curve,
    accuracy_curve,
    share_curve,
    shell_curve,
)
from mlviz.lessons.curse.part import EVERY_D, STEPS, Screen, dimensions
from mlviz.wording import percent


def run_shell(d: int, seed: int) -> tuple[Cloud, Numbers]:
    cloud = gaussian_cloud(d, seed)
    return cloud, {"closest_sample": float(cloud.distances.min())}


def show_shell(d: int, cloud: Cloud, numbers: Numbers) -> Screen:
    mean, sd, closest = numbers["shell_mean"], numbers["shell_sd"], numbers["closest_sample"]
    curve = Curve(EVERY_D, exact.shell_mean(EVERY_D), d, f"{mean:.1f} ± {sd:.1f}")
    return Screen(
        f"{EXAMPLES:,} examples from a bell curve (a Gaussian) in d dimensions. "
        "It peaks at its center. Press play and watch the center.",
        [
            dimension_clouds.shell(cloud, d, mean),
            dimension_clouds.shell_histogram(cloud, d),
            shell_curve(curve, exact.shell_sd(EVERY_D)),
        ],
        [Key("examples", SAMPLE, "circle"), Key("exact", INK), Key("mean distance", FOCUS, "dash")],
        f"In {dimensions(d)}, examples lie {mean:.1f} from the center, give or take {sd:.1f}. "
        f"The closest of {EXAMPLES:,} is {_distance(closest)} away.",
        "Each dot's distance from the center is exact; its direction comes from the first two "
        "features. The view zooms out as d grows. Each feature has standard deviation (sd) 1.",
    )


def _distance(value: float) -> str:
    if value >= 1:
        return f"{value:.1f}"
    return np.format_float_positional(value, precision=2, fractional=False, trim="-")


def run_faces(d: int, seed: int) -> tuple[tuple[Faces, dict[int, float]], Numbers]:
    faces = cube_faces(d, seed)
    shares = {step: closer_to_face(step, seed) for step in sorted({*STEPS, d})}
    return (faces, shares), {
        "median_to_face": float(np.median(faces.to_face)),
        "median_to_neighbor": float(np.median(faces.to_neighbor)),
    }


def show_faces(d: int, found: tuple[Faces, dict[int, float]], numbers: Numbers) -> Screen:
    faces, shares = found
    curve = Curve(list(shares), list(shares.values()), d, percent(numbers["closer_to_face"]))
    return Screen(
        f"{EXAMPLES:,} examples are scattered evenly in a cube of side 1. "
        "Which is closer to each: another example, or a face (a wall)?",
        [
            dimension_clouds.faces(faces),
            share_curve("curve", "Closer to a face", "Share of the examples", curve, FOCUS),
        ],
        [Key("closer to a face", FOCUS, "diamond"), Key("closer to a neighbor", SAMPLE, "circle")],
        f"In {dimensions(d)}, {curve.reading} are closer to a face. Typically a face is "
        f"{_distance(numbers['median_to_face'])} away, and a neighbor "
        f"{_distance(numbers['median_to_neighbor'])}.",
        "Each dot is exactly as far from the square's edge as its example is from the nearest "
        "face. Past 2 dimensions, the gaps between dots are not the true ones.",
    )


@lru_cache(maxsize=8)
def _sweep(seed: int) -> dict[int, Contrast]:
    return dict(zip(STEPS, contrasts(STEPS, seed), strict=True))


def run_distances(d: int, seed: int) -> tuple[dict[int, Contrast], Numbers]:
    sweep = _sweep(seed)
    if d not in sweep:
        sweep = dict(sorted({**sweep, d: next(contrasts([d], seed))}.items()))
    here = sweep[d]
    return sweep, {
        "nearest_over_farthest": here.ratio,
        "knn_accuracy": here.accuracy,
        "shown_nearest": float(here.cloud.distances.min()),
        "shown_farthest": float(here.cloud.distances.max()),
    }


def show_distances(d: int, sweep: dict[int, Contrast], numbers: Numbers) -> Screen:
    here = sweep[d]
    ratio = f"{here.ratio:.2%}" if here.ratio < 0.01 else percent(here.ratio)
    ratios = Curve(list(sweep), [c.ratio for c in sweep.values()], d, ratio)
    scores = Curve(list(sweep), [c.accuracy for c in sweep.values()], d, percent(here.accuracy))
    return Screen(
        f"1-NN copies the class of the nearest of {EXAMPLES:,} examples in a cube. "
        "The class says whether the features' sum is high or low.",
        [
            dimension_clouds.neighbors(here),
            share_curve("curve", "Near catches up with far", "Nearest ÷ farthest", ratios, SAMPLE),
            accuracy_curve(scores, learner_style("1-nn")[0]),
        ],
        [Key(name, CLASS_COLORS[c], CLASS_SHAPES[c]) for c, name in enumerate(("low", "high"))],
        f"In {dimensions(d)}, the nearest example is on average {ratio} as far as the farthest, "
        f"and 1-NN scores {scores.reading}.",
        "Each dot's distance from the test example in the middle is exact; its direction comes "
        f"from the first two features. The curves are means over {EXAMPLES:,} test examples, so "
        "chance alone moves the accuracy by a few points.",
    )
