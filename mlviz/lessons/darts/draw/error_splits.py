"""Bars that split an error into noise, bias and variance."""

from collections.abc import Mapping, Sequence

import numpy as np

from mlviz.experiments.bias_variance import Decomposition
from mlviz.figures.bars import Bar, bar_panel
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, named_scale
from mlviz.figures.scene import Panel
from mlviz.figures.theme import BIAS, INK, MUTED, VARIANCE
from mlviz.lessons.darts.sums import squared_sum, zero_one_sum

TERMS = {"noise": MUTED, "bias": BIAS, "variance": VARIANCE}
TERM_NAMES = {"noise": "noise", "bias": "bias²", "variance": "variance"}


def tallest_bar(terms: Sequence[Mapping[str, float]]) -> float:
    """A polynomial's error can run to millions, which would flatten every other bar."""
    return min(max(each["error"] for each in terms), 1 + 3 * terms[0]["noise"])


def sweep_panel(
    terms: Sequence[Mapping[str, float]], setting: str, values: Sequence[int], now: int, title: str
) -> Panel:
    """A stacked bar for each of `values`. A click on one gives `setting` that value."""
    ceiling, places, here = tallest_bar(terms), np.arange(len(values)), values.index(now)
    plot = Plot(named_scale(title, values), Scale("Squared error", 0, ceiling, margins=(0, 0.25)))
    picks, names = [{setting: v} for v in values], [f"{setting} = {v}" for v in values]
    plot.columns(places, picks, names, here)
    errors = np.array([each["error"] for each in terms])
    # Cutting a tall bar's top off would hide its variance, and leave what looks like bias.
    lows, shrink = np.zeros(len(values)), ceiling / errors.clip(min=ceiling)
    for share, (term, color) in zip((0.17, 0.46, 0.79), TERMS.items(), strict=True):
        tops = lows + shrink * [each[term] for each in terms]
        plot.bars(places, tops, color, lows=lows)
        lows = tops
        key = f"■ {TERM_NAMES[term]}"
        plot.label(len(values) * share - 0.5, 1.175 * ceiling, key, color, 0, anchor="middle")
    for place in places[errors > ceiling]:
        plot.label(place, ceiling, "▲", rise=9, anchor="middle")
    if errors[here] <= ceiling:
        error = squared_sum(terms[here])["error"]
        plot.label(here, errors[here], error, rise=10, size=17, anchor="middle")
    return plot.panel("split", "Where the error comes from")


def zero_one_panel(id: str, split: Decomposition, longest: float, bias: str) -> Panel:
    """Bias, plus the strays that hurt, minus those that help, as steps that end at the error."""
    peak, said = split.error + split.lucky, zero_one_sum(split)
    bars = [
        Bar(bias, split.bias, said["bias"], BIAS),
        Bar("+ variance that hurts", peak, said["hurts"], VARIANCE, split.bias),
        Bar("− variance that helps", peak, said["helps"], VARIANCE, split.error, opacity=0.4),
        Bar("= error", split.error, said["error"], INK, picked=True),
    ]
    # Wide enough to get a row to itself on a phone, which its words need.
    return bar_panel(id, "Share misclassified", bars, longest, aspect=1.2)
