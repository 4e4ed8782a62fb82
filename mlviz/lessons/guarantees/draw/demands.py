"""The examples that a bound demands, beside those that a real learner needed."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.data.box import Box
from mlviz.figures.bars import Bar, bar_marks
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale, percent_scale
from mlviz.figures.scene import Area, Key, Panel
from mlviz.figures.theme import FOCUS, INK, SAMPLE
from mlviz.lessons.guarantees.compute.measured_needs import RUNS, Trials
from mlviz.wording import exact_percent, magnitude, roughly

LEGEND = [Key("the bound demands", INK, "square"), Key("a real learner needs", SAMPLE, "square")]
# The bars' axis stays put, so that they can be seen to grow. Longer ones run off it.
LOG10_LONGEST = 10
# The curves' axis ends here at the latest, for a demand can pass what a float holds.
LOG10_FARTHEST = 70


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
        return Bar(name, row.log10_worked_out, roughly(row.log10_worked_out))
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


def errors_panel(row: Demand, epsilon: float) -> Panel:
    """The runs behind one bar, and the error that the bound can promise at each size."""
    x = np.linspace(0, np.clip(row.log10_demand + 0.6, 3, LOG10_FARTHEST), 600)
    across = log_scale("Training examples", 1, 10 ** x[-1]).with_margins(0, 0)
    plot = Plot(across, percent_scale("True error", 0, 0.8).with_margins(0.04, 0))
    plot.level(epsilon, f"ε = {exact_percent(epsilon)}", INK)
    # The bound solved for the error: epsilon, scaled by demand over n.
    plot.curve(10**x, 10 ** np.minimum(math.log10(epsilon) + row.log10_demand - x, 0.3))
    if row.log10_worked_out is not None:
        # A table is wrong on half of the unseen share, which falls exponentially with n.
        reached = 10 ** np.minimum(x - row.log10_worked_out, 3)
        plot.curve(10**x, (2 * epsilon) ** reached / 2, SAMPLE, "dash")
    for log10_size, color in (row.log10_demand, INK), (row.log10_worked_out, SAMPLE):
        if log10_size is not None and log10_size <= x[-1]:
            plot.dots(10**log10_size, epsilon, color, size=13)
    for errors in row.trials.errors if row.trials else []:
        sizes = 2 ** np.arange(len(errors))
        plot.curve(sizes, errors, SAMPLE, width=2.5)
        plot.dots(sizes[-1], errors[-1], SAMPLE, size=13, hollow=errors[-1] > epsilon)
    title = f"{RUNS} runs of a {row.learner}" if row.trials else "Worked out, not run"
    return plot.panel("errors", title)
