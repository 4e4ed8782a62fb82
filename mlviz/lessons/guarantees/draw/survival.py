"""Which hypotheses survive their examples, and the chance that a bad one does."""

import math
from collections.abc import Mapping

import numpy as np

from mlviz.data.patterns import Floats
from mlviz.figures.plot import Plot
from mlviz.figures.scales import log_scale, percent_scale
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.learners.columns import Bits
from mlviz.lessons.guarantees.compute.rectangles import CELLS
from mlviz.wording import exact_percent

# Each bound's label, its dash, and the height at which it is labeled.
BOUNDS = {
    "one_bound": ("(1 − ε)ⁿ", "dash", 0.6),
    "summed": ("sum", "dot", 0.85),
    "union_bound": ("b(1 − ε)ⁿ", "dash", 0.65),
    "simple_bound": ("|H| exp(−εn)", "dash", 0.8),
}


def error_histogram(errors: Floats, bad: Bits, standing: Bits, epsilon: float) -> Plot:
    """The whole hypothesis space by true error, with the survivors in color."""
    # The axis begins under 1, so that a count of 1 still has a bar.
    top = 2.2 * np.unique_counts(errors).counts.max()
    across = percent_scale("True error", 0, errors.max()).with_margins(0.015, 0.015)
    plot = Plot(across, log_scale("Hypotheses", 0.5, top).with_margins(0, 0))
    plot.bars(*np.unique_counts(errors), MUTED, 0.3, 0.9 / CELLS)
    for survivors, color in (standing & bad, FOCUS), (standing & ~bad, SAMPLE):
        plot.bars(*np.unique_counts(errors[survivors]), color, 1, 0.9 / CELLS)
    edge = (math.floor(round(epsilon * CELLS, 9)) + 0.5) / CELLS
    plot.upright(edge, INK)
    plot.label(edge, top, f"bad: over {exact_percent(epsilon)} →", rise=-16, anchor="start")
    return plot


def survival_chart(
    title: str, sizes: Floats, measured: Floats, bounds: Mapping[str, Floats], n: int
) -> Plot:
    """Curves have a value for each of `sizes`. A bound above 100% runs off the top."""
    across = log_scale("Training examples", 1, sizes[-1]).with_margins(0, 0)
    plot = Plot(across, percent_scale(title).with_margins(0.14, 0.16))
    plot.shade(y=(1, None))
    plot.band(sizes, 0, measured, FOCUS, 0.12)
    plot.curve(n, [0, 1], MUTED, width=1.5)
    plot.curve(sizes, measured, FOCUS, width=4)
    plot.dots(n, np.interp(np.log(n), np.log(sizes), measured), FOCUS, size=14)
    plot.label(1, 0.35 * measured[0], "measured", FOCUS, 0)
    for name, values in bounds.items():
        words, dash, height = BOUNDS[name]
        plot.curve(sizes, np.minimum(values, 3), INK, dash)
        plot.label(sizes[np.argmax(values <= height)], height, words, rise=4, anchor="start")
    if any(values.max() > 1 for values in bounds.values()):
        plot.label(1, 1.08, "over 100%: no promise", MUTED, 0, size=15, bold=False)
    return plot


def mark_crossings(plot: Plot, delta: float, enough: int, demanded: int) -> None:
    """Where the measured chance, and then the bound, come down to delta."""
    plot.level(delta, f"δ = {exact_percent(delta)}", INK)
    # Both curves fall to the right, so no curve passes below the first or above the second.
    for size, color, rise, anchor in (enough, FOCUS, -18, "end"), (demanded, INK, 22, "start"):
        plot.dots(size, delta, color, size=18, hollow=True)
        plot.label(size, delta, f"{size:,}", color, rise, size=21, anchor=anchor)
