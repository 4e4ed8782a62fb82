"""Accuracy against the share of the training examples that is stored."""

import math
from collections.abc import Mapping

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import log_scale, percent_scale
from mlviz.figures.scene import Key, Line, Panel
from mlviz.figures.theme import SAMPLE, learner_style
from mlviz.lessons.prototypes.compute.storage import Tradeoff
from mlviz.wording import counted, exact_percent

INSTANCES = learner_style("knn")[0]
SHARES = (0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1)


def _mark(plot: Plot, tradeoff: Tradeoff, color: str, shape: str) -> None:
    """At the share that is used, with a whisker for the accuracy's interval."""
    plot.marks.append(
        Line(plot.spots(tradeoff.used, tradeoff.score.interval), color, 1.5, opacity=0.5)
    )
    plot.dots(tradeoff.used, tradeoff.score.accuracy, color, shape, 14)


def _draw_instances(plot: Plot, ib1: Tradeoff, ib2: Tradeoff, ib3: Tradeoff) -> None:
    for each in ib1, ib2, ib3:
        _mark(plot, each, INSTANCES, "circle")
    level = ib3.score.accuracy
    plot.curve([ib3.used, ib3.stored], level, INSTANCES, "dot", 2)
    plot.dots(ib3.stored, level, INSTANCES, size=14, hollow=True)
    # IB2 and IB3 often land together, so their names go to opposite sides.
    up = 20 if level >= ib2.score.accuracy else -20
    plot.label(ib1.used, ib1.score.accuracy, "IB1", INSTANCES, 20, anchor="end")
    plot.label(ib2.used, ib2.score.accuracy, "IB2", INSTANCES, -up, anchor="start")
    plot.label(math.sqrt(ib3.used * ib3.stored), level, "IB3", INSTANCES, up, anchor="middle")


def tradeoff_panel(instances: Mapping[str, Tradeoff], clusters: Mapping[int, Tradeoff]) -> Panel:
    everything = [*instances.values(), *clusters.values()]
    ends = np.array([each.score.interval for each in everything])
    lowest = math.floor(20 * ends.min()) / 20
    # Halved, to leave room for the name of the fewest clusters.
    least = min(each.used for each in everything) / 2
    ticks = {share: exact_percent(share) for share in SHARES}
    plot = Plot(
        log_scale("Share of the training examples", least, 1, ticks).with_margins(0, 0.05),
        percent_scale("Test accuracy", lowest, ends.max()).with_margins(0.08, 0.1),
    )
    for each in clusters.values():
        _mark(plot, each, SAMPLE, "diamond")
    # A small table cannot fill every cluster, so several counts can come to the same ones.
    spots = {(each.used, each.score.accuracy): round(each.count) for each in clusters.values()}
    for place, (spot, count) in enumerate(spots.items()):
        name = str(count) if place else counted(count, "cluster")
        # Away from IB3's level line, which may run right through the marker.
        up = 13 if spot[1] > instances["ib3"].score.accuracy else -13
        plot.label(*spot, name, SAMPLE, size=16, bold=False, anchor="end", shift=(-7, up))
    _draw_instances(plot, **instances)
    return plot.panel("storage", "Clusters", chooser="keep")


def tradeoff_legend(clusters: str) -> list[Key]:
    return [
        Key("used to predict", INSTANCES, "circle"),
        Key("all that IB3 stores", INSTANCES, "ring"),
        Key(f"cluster {clusters}", SAMPLE, "diamond"),
    ]
