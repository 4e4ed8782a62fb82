"""The examples that a bound demands, beside those that a real learner needed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.bars import Bar, bar_marks
from mlviz.figures.plot import Plot
from mlviz.figures.scales import MOST_GAPS, Scale, log_scale, percent_scale
from mlviz.figures.scene import Area, Key, Panel
from mlviz.figures.theme import FOCUS, INK, SAMPLE
from mlviz.lessons.guarantees.compute.measured_needs import RUNS, Trials
from mlviz.wording import exact_percent, magnitude, power_of_ten, roughly

LEGEND = [Key("the bound demands", INK, "square"), Key("a real learner needs", SAMPLE, "square")]
# The bars' axis stays put, so that they can be seen to grow. Longer ones run off it.
LOG10_LONGEST = 10
# Powers of ten between two ticks of the curves' axis.
TICK_GAPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Demand:
    """What the bound demands for one hypothesis space, and what its learner needs."""

    id: str
    name: str
    learner: str
    log10_demand: float
    trials: Trials | None
    # What the learner would need, where it is too large to run but has a formula.
    log10_worked_out: float | None


def _need_bar(row: Demand) -> Bar:
    name = f"A {row.learner}"
    if row.log10_worked_out is not None:
        return Bar(f"{name}, in theory", row.log10_worked_out, roughly(row.log10_worked_out))
    if row.trials is None:
        return Bar(name, 0, "too large to run")
    tried = row.trials.most_tried
    return Bar(name, math.log10(tried), f"{tried:,}" if row.trials.needed else f"over {tried:,}")


def bars_panel(rows: Sequence[Demand], picked: str) -> Panel:
    # The margins are those that the bars leave.
    across = log_scale("Training examples", 1, 10**LOG10_LONGEST).with_margins(1 / 48, 1 / 48)
    plot = Plot(across, Scale("", -len(rows), 0, {}, margins=(0, 0)))
    for place, row in enumerate(rows):
        band, chosen = Box(plot.box.x_min, -place - 1, plot.box.x_max, -place), row.id == picked
        demand = Bar(row.name, row.log10_demand, magnitude(row.log10_demand), INK, picked=True)
        inner = band._replace(y_min=band.y_min + 0.08, y_max=band.y_max - 0.08)
        plot.marks += [
            Area(band.polygon, FOCUS, 0.09 * chosen, pick={"space": row.id}, name=row.name),
            *bar_marks([demand, _need_bar(row)], LOG10_LONGEST, inner, 18),
        ]
    return plot.panel("bars", "Three hypothesis spaces")


def errors_panel(row: Demand, epsilon: float, features: int) -> Panel:
    """The runs behind one bar, and the error that the bound can promise at each size.

    Sizes are plotted as their logarithms, for a demand can pass what a float holds.
    """
    farthest = max(row.log10_demand, math.log10(row.trials.most_tried) if row.trials else 0)
    end = max(3, farthest + 0.6, 1.04 * farthest)
    every = next(gap for gap in TICK_GAPS if int(end) <= MOST_GAPS * gap)
    ticks = {power: power_of_ten(power) for power in range(0, int(end) + 1, every)}
    across = Scale("Training examples (log scale)", 0, end, ticks, margins=(0, 0))
    plot = Plot(across, percent_scale("True error", 0, 0.8).with_margins(0.04, 0))
    plot.level(epsilon, f"ε = {exact_percent(epsilon)}", INK)
    # Both curves fall within a few powers of ten of the demand, however long the axis is.
    x = np.union1d([0, end], np.linspace(-8, 3, 300) + row.log10_demand).clip(0, end)
    # The bound solved for the error: epsilon, scaled by demand over n.
    plot.curve(x, 10 ** np.minimum(math.log10(epsilon) + row.log10_demand - x, 0.3))
    if row.log10_worked_out is not None:
        # A table is wrong on half of the unseen share, which falls exponentially with n.
        draws_each = 10 ** np.minimum(x - features * math.log10(2), 2)
        plot.curve(x, np.exp(-draws_each) / 2, SAMPLE, "dash")
        plot.dots(row.log10_worked_out, epsilon, SAMPLE, size=13)
    plot.dots(row.log10_demand, epsilon, INK, size=13)
    for run in row.trials.runs if row.trials else []:
        sizes, errors = np.log10([at.n for at in run]), [at.error for at in run]
        plot.curve(sizes, errors, SAMPLE, width=2.5)
        plot.dots(sizes[-1], errors[-1], SAMPLE, size=13, hollow=errors[-1] > epsilon)
    title = f"{RUNS} runs of a {row.learner}" if row.trials else "Worked out, not run"
    return plot.panel("errors", title)
