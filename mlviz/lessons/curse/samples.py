"""The parts that measure random examples: the shell, the faces, and nearest against farthest."""

import numpy as np

from mlviz.caching import kept
from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Key
from mlviz.figures.theme import FOCUS, INK, SAMPLE, learner_style
from mlviz.frame.view import Result, View
from mlviz.lessons.curse.compute import closed_forms as exact
from mlviz.lessons.curse.compute.random_examples import (
    EXAMPLES,
    Cloud,
    Faces,
    NearAndFar,
    closer_to_face,
    cube_faces,
    gaussian_cloud,
    near_and_far,
)
from mlviz.lessons.curse.draw import clouds
from mlviz.lessons.curse.draw.curves import Curve, accuracy_curve, share_curve, shell_curve
from mlviz.lessons.curse.every_part import result_of, view_of
from mlviz.lessons.curse.settings import EVERY_D, STEPS, Settings
from mlviz.wording import counted, percent


def run_shell(settings: Settings) -> Result[Cloud]:
    cloud = gaussian_cloud(settings.d, settings.seed)
    return result_of(settings, cloud, closest_sample=float(cloud.distances.min()))


def show_shell(settings: Settings, result: Result[Cloud]) -> View:
    d, cloud, numbers = settings.d, result.value, result.numbers
    mean, sd, closest = numbers["shell_mean"], numbers["shell_sd"], numbers["closest_sample"]
    curve = Curve(EVERY_D, exact.shell_mean(EVERY_D), d, f"{mean:.1f} ± {sd:.1f}")
    return view_of(
        settings,
        f"{EXAMPLES:,} examples from a bell curve (a Gaussian) in d dimensions. "
        "It peaks at its center. Press play and watch the center.",
        [
            clouds.shell(cloud, d, mean),
            clouds.shell_histogram(cloud, d),
            shell_curve(curve, exact.shell_sd(EVERY_D)),
        ],
        [Key("examples", SAMPLE, "circle"), Key("exact", INK), Key("mean distance", FOCUS, "dash")],
        f"In {counted(d, 'dimension')}, examples lie {mean:.1f} from the center, give or take "
        f"{sd:.1f}. The closest of {EXAMPLES:,} is {_distance(closest)} away.",
        f"Each dot's distance from the center is exact{_direction(d)}. The view zooms out as d "
        "grows. Each feature has standard deviation (sd) 1.",
    )


def _direction(d: int) -> str:
    return "; its direction comes from the first two features" if d > 2 else ""


def _distance(value: float) -> str:
    if value >= 1:
        return f"{value:.1f}"
    return np.format_float_positional(value, precision=2, fractional=False, trim="-")


def run_faces(settings: Settings) -> Result[tuple[Faces, dict[int, float]]]:
    faces = cube_faces(settings.d, settings.seed)
    shares = {d: closer_to_face(d, settings.seed) for d in sorted({*STEPS, settings.d})}
    to_face, to_neighbor = np.median([faces.to_face, faces.to_neighbor], axis=1).tolist()
    return result_of(
        settings, (faces, shares), median_to_face=to_face, median_to_neighbor=to_neighbor
    )


def show_faces(settings: Settings, result: Result[tuple[Faces, dict[int, float]]]) -> View:
    d, numbers = settings.d, result.numbers
    faces, shares = result.value
    curve = Curve(list(shares), list(shares.values()), d, percent(numbers["closer_to_face"]))
    return view_of(
        settings,
        f"{EXAMPLES:,} examples are scattered evenly in a cube of side 1. "
        "Which is closer to each: another example, or a face (a wall)?",
        [
            clouds.faces(faces),
            share_curve(curve, "Closer to a face", "Share of the examples", FOCUS),
        ],
        [Key("closer to a face", FOCUS, "diamond"), Key("closer to a neighbor", SAMPLE, "circle")],
        f"In {counted(d, 'dimension')}, {curve.reading} are closer to a face. Typically a face is "
        f"{_distance(numbers['median_to_face'])} away, and a neighbor "
        f"{_distance(numbers['median_to_neighbor'])}.",
        "Each dot is exactly as far from the square's edge as its example is from the nearest "
        "face. Past 2 dimensions, the gaps between dots are not the true ones. The typical "
        f"distances are medians over all {EXAMPLES:,} examples.",
    )


@kept(8)
def _sweep(seed: int) -> dict[int, NearAndFar]:
    return dict(zip(STEPS, near_and_far(STEPS, seed), strict=True))


def run_distances(settings: Settings) -> Result[dict[int, NearAndFar]]:
    d, sweep = settings.d, _sweep(settings.seed)
    if d not in sweep:
        sweep = dict(sorted({**sweep, d: next(near_and_far([d], settings.seed))}.items()))
    here = sweep[d]
    return result_of(
        settings,
        sweep,
        nearest_over_farthest=here.ratio,
        knn_accuracy=here.accuracy,
        flat_accuracy=here.flat_accuracy,
        shown_nearest=float(here.cloud.distances.min()),
        shown_farthest=float(here.cloud.distances.max()),
    )


def show_distances(settings: Settings, result: Result[dict[int, NearAndFar]]) -> View:
    d, sweep = settings.d, result.value
    here = sweep[d]
    ratio = percent(here.ratio, 2 if here.ratio < 0.01 else 0)
    ratios = Curve(list(sweep), [c.ratio for c in sweep.values()], d, ratio)
    scores = Curve(list(sweep), [c.accuracy for c in sweep.values()], d, percent(here.accuracy))
    return view_of(
        settings,
        f"1-NN copies the class of the nearest of {EXAMPLES:,} examples in a cube. "
        "The class says whether the features' sum is high or low.",
        [
            clouds.neighbors(here),
            share_curve(ratios, "Near catches up with far", "Nearest ÷ farthest", SAMPLE),
            accuracy_curve(scores, learner_style("1-nn")[0]),
        ],
        class_legend(["low", "high"]),
        f"In {counted(d, 'dimension')}, the nearest example is on average {ratio} as far as the "
        f"farthest, and 1-NN scores {scores.reading}.",
        f"Each dot's distance from the test example in the middle is exact{_direction(d)}. The "
        f"curves are means over {EXAMPLES:,} test examples, so chance alone can move the accuracy "
        "by up to a few points.",
    )
