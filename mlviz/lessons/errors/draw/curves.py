"""Scores judged at every threshold at once, and as probabilities."""

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale
from mlviz.figures.scene import Handle, Label, Line, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, TEST
from mlviz.frame.view import Numbers
from mlviz.lessons.errors.compute.measures import THRESHOLDS, Piles, Reliability
from mlviz.lessons.errors.draw.piles import SCORE_TICKS
from mlviz.lessons.errors.draw.sides import Sides

HALVES = {0: "0%", 0.5: "50%", 1: "100%"}


def _shares(across: str, up: str) -> Plot:
    return Plot(Scale(across, 0, 1, HALVES, margins=(0.05, 0.08)), Scale(up, 0, 1, HALVES))


def roc_panel(piles: Piles, numbers: Numbers) -> Panel:
    plot = _shares("False alarm rate", "Recall")
    plot.curve([0, 1], [0, 1], MUTED, "dash", 1.5)
    plot.curve(*piles.roc(), TEST)
    plot.dots([numbers["false_alarm_rate"]], [numbers["recall"]], FOCUS, size=14)
    plot.marks.append(Label(1, 0.1, f"AUC {numbers['auc']:.3f}", TEST, 19, "end", True))
    return plot.panel("roc", "ROC curve")


def precision_panel(piles: Piles, numbers: Numbers) -> Panel:
    plot = _shares("Recall", "Precision")
    plot.level(1 - numbers["silent_accuracy"])
    recalls, precisions = piles.precision_recall()
    # No threshold gives what lies between two points, so each holds level up to its recall.
    plot.curve(np.r_[0, recalls].repeat(2)[1:-1], precisions.repeat(2), TEST)
    if numbers["precision"] is None:
        return plot.panel("precision", "Precision and recall", note="No alarm, so no precision.")
    plot.dots([numbers["recall"]], [numbers["precision"]], FOCUS, size=14)
    return plot.panel("precision", "Precision and recall")


def cost_panel(piles: Piles, miss: float, threshold: float, numbers: Numbers) -> Panel:
    costs = piles.costs(THRESHOLDS, miss)
    across = Scale("Threshold", 0, 1, SCORE_TICKS, margins=(0, 0))
    plot = Plot(across, Scale("Total cost", 0, 1.1 * max(costs.max(), numbers["cost"])))
    plot.upright(numbers["calibrated_threshold"], MUTED)
    plot.curve(THRESHOLDS, costs, TEST)
    plot.dots([numbers["best_threshold"]], [numbers["best_cost"]], INK, "star", 17)
    plot.marks.append(Handle(threshold, numbers["cost"], ("threshold", None)))
    return plot.panel("cost", "The cost at every threshold")


def reliability_panel(bins: Reliability, sides: Sides, picked: int) -> Panel:
    shares = {tick: f"{tick:.0%}" for tick in SCORE_TICKS}
    up = Scale(f"Share that are truly {sides.positive.name}", 0, 1, shares)
    plot = Plot(Scale("Average score of a group", 0, 1, SCORE_TICKS), up)
    plot.curve([0, 1], [0, 1], MUTED, "dash", 2)
    ends = (plot.spots(bins.promised, e) for e in bins.intervals)
    plot.marks.append(Line(np.stack(list(ends), axis=1), TEST, 2, opacity=0.6))
    plot.series(bins.promised, bins.found, TEST)
    plot.dots([bins.promised[picked]], [bins.found[picked]], FOCUS, size=22, hollow=True)
    return plot.panel("reliability", "What the scores promise, and what is found", 1.15)
