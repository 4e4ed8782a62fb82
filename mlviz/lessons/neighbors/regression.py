"""k-NN regression: the neighbors' values are averaged."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.box import Box
from mlviz.data.patterns import BOUNDS
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale
from mlviz.figures.scene import Dots, Key, Line, Scene
from mlviz.figures.theme import FOCUS, INK, SAMPLE, learner_style
from mlviz.frame.learner_words import k_notes
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.learners.columns import Matrix, Rows
from mlviz.learners.neighbors.kernels import votes
from mlviz.learners.neighbors.regression import KNNRegressor
from mlviz.lessons.neighbors.draw.votes import draw_mean
from mlviz.lessons.neighbors.query import query_handle
from mlviz.lessons.neighbors.settings import Settings
from mlviz.wording import decimal

BOX = Box(*BOUNDS)
GRID = np.linspace(BOX.x_min, BOX.x_max, 801)
# The height at which the query rests: it has an x, and no value of its own.
RAIL = -1.85


def wave(x: Matrix) -> Matrix:
    return np.sin(np.pi * x / 4)


@dataclass(frozen=True)
class Result:
    # Values are drawn divided by this, so that the noisiest fit in the box.
    span: float
    examples: Matrix
    curve: Matrix
    rows: Rows
    votes: Matrix
    numbers: Numbers


def run(settings: Settings) -> Result:
    x = np.random.default_rng([settings.seed, 0]).uniform(BOX.x_min, BOX.x_max, settings.n)
    y = wave(x) + np.random.default_rng([settings.seed, 1]).normal(0, settings.noise, settings.n)
    model = KNNRegressor(settings.k, False, kernel=settings.kernel, width=settings.width)
    model.fit(x[:, None], y)
    query = np.array([[settings.query_x]])
    # Under 1 / distance the curve spikes at each example, which a grid alone would miss.
    at = np.concatenate([GRID, x])
    curve = model.predict(at[:, None])
    ((rows, distances),) = model.neighbors(query)
    numbers = {
        "prediction": float(model.predict(query)[0]),
        "truth": float(wave(query)[0, 0]),
        "neighbors": len(rows),
        "reach": float(distances[-1]),
        "error": float(np.sqrt(np.mean((curve[: len(GRID)] - wave(GRID)) ** 2))),
        "curve_range": float(np.ptp(curve)),
    }
    return Result(
        max(np.abs(y).max(), 1) / 1.6,
        np.column_stack([x, y]),
        np.column_stack([at, curve])[at.argsort()],
        rows,
        votes(distances[None], settings.kernel, settings.width)[0],
        numbers,
    )


def show(settings: Settings, result: Result) -> View:
    numbers, units, (color, _) = result.numbers, np.array([1, result.span]), learner_style("knn")
    examples = result.examples / units
    answer = np.array([settings.query_x, numbers["prediction"]]) / units
    values = np.arange(-10, 10, 0.5 if result.span < 1.3 else 1).tolist()
    ticks = {
        v / result.span: f"{v:g}".replace("-", "−") for v in values if abs(v) < 2 * result.span
    }
    plot = Plot(
        Scale("feature", BOX.x_min, BOX.x_max, margins=(0, 0)),
        Scale("value", BOX.y_min, BOX.y_max, ticks, margins=(0, 0)),
    )
    plot.curve(GRID, wave(GRID) / result.span, INK, "dash", 1.5)
    plot.marks.append(Line(result.curve / units, color, 2.5))
    plot.marks.append(Dots(examples, SAMPLE, size=10 if len(examples) <= 100 else 7))
    draw_mean(plot, answer, numbers["reach"], examples[result.rows], result.votes)
    # It stays under the hand while that moves, and then drops back to its rail.
    height = settings.query_y if settings.draft else RAIL
    plot.marks.append(query_handle(np.array([settings.query_x, height])))
    caption = f"says {decimal(numbers['prediction'])}"
    scene = Scene(
        [plot.panel("knn", "k-NN regression", caption=caption, fitted=settings.n, knob="k")],
        "Noisy examples of a wave, the neighbors of a query, and the curve of k-NN's answers.",
        [
            Key("truth", INK, "dash"),
            Key("k-NN's answers", color),
            Key("answer here", FOCUS, "diamond"),
        ],
        buttons=[new_sample(settings)],
    )
    mean = "mean" if settings.kernel == "uniform" else "weighted mean"
    count = numbers["neighbors"]
    source = f"{mean} of {count} neighbors" if count > 1 else "one neighbor's value"
    finding = (
        f"The {source} is {decimal(numbers['prediction'])}; "
        f"the truth is {decimal(numbers['truth'])}. "
        f"Overall, the root-mean-square miss is {numbers['error']:.2f}."
    )
    setup = (
        "Drag the pink query sideways. To predict a number, k-NN averages its neighbors' values."
    )
    return View(setup, scene, finding, k_notes(settings.k, settings.n))
