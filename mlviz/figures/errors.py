"""Errors on several sets of examples, in a column to click for each value of a setting."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import named_scale, percent_scale
from mlviz.figures.scene import Key, Pick
from mlviz.figures.theme import TEST, TRAINING, TUNING
from mlviz.wording import percent

# By the name of a set, its error in each column.
Errors = Mapping[str, Sequence[float]]
STYLES = {
    "training": (TRAINING, "triangle-down"),
    "tuning": (TUNING, "diamond"),
    "cross-validation": (TUNING, "diamond"),
    "test": (TEST, "square"),
}


def error_plot(
    title: str,
    names: Sequence[object],
    picks: Sequence[Pick | None],
    picked: int,
    errors: Errors,
    headroom: float,
) -> Plot:
    """Column i stands at i, ready for its errors. `headroom` is left above them for words."""
    highest = math.ceil(20 * max(0.05, *map(max, errors.values()))) / 20
    up = percent_scale("Error", high=highest).with_margins(0.05, headroom)
    plot = Plot(named_scale(title, names), up)
    for stripe in range(1, len(names), 2):
        plot.shade((stripe - 0.5, stripe + 0.5), opacity=0.06)
    plot.columns(np.arange(len(names)), picks, [f"{title}: {name}" for name in names], picked)
    return plot


def error_legend(sets: Iterable[str]) -> list[Key]:
    return [Key(f"{name} error", *STYLES[name]) for name in sets]


def error_caption(errors: Errors, column: int) -> str:
    each = (f"{name} {percent(values[column], 1)}" for name, values in errors.items())
    return "error: " + " · ".join(each)
