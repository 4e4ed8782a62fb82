"""Boosting's errors and margins."""

import math

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale, numbered, percent_scale
from mlviz.figures.scene import Panel
from mlviz.figures.theme import FOCUS, MUTED, TEST, TRAINING
from mlviz.lessons.simplicity.compute.boosted_digits import MOST_ROUNDS, Course
from mlviz.lessons.simplicity.settings import ROUNDS
from mlviz.wording import decimal, percent

# Closed on the right, so that a tied vote does not count as won.
EDGES = np.linspace(-1, 1, 41)


def errors_panel(course: Course, rounds: int, zero: int) -> Panel:
    highest = math.ceil(20 * max(course.test_errors.max(), course.train_errors.max())) / 20
    across = log_scale("Rounds", 1, MOST_ROUNDS, numbered((1, 2, 5, 10, 20, 50, 100, 200)))
    plot = Plot(across, percent_scale("Error", high=highest))
    names = [f"Round {each}" for each in ROUNDS]
    plot.columns(ROUNDS, [{"rounds": each} for each in ROUNDS], names, None)
    if rounds >= zero:
        plot.upright(zero, MUTED)
        plot.label(zero, highest, "training error hits zero", MUTED, -8, anchor="start", size=16)
    curves = ("test", course.test_errors, TEST), ("training", course.train_errors, TRAINING)
    for place, (name, errors, color) in enumerate(curves):
        plot.curve(np.arange(1, rounds + 1), errors[:rounds], color)
        plot.dots([rounds], [errors[rounds - 1]], color, size=12)
        words = f"{name}: {percent(errors[rounds - 1], 1)}"
        plot.label(MOST_ROUNDS, 0.8 * highest, words, color, -26 * place, size=20)
    caption = f"{course.parameters[rounds - 1]:,} parameters"
    return plot.panel("errors", "As trees are added", caption=caption)


def margins_panel(course: Course, rounds: int) -> Panel:
    margins, middles = course.margins[rounds - 1], (EDGES[1:] + EDGES[:-1]) / 2
    bins = np.digitize(margins, EDGES[1:-1], right=True)
    counts = np.bincount(bins, minlength=len(middles))
    ticks = {-1: "−1", -0.5: "−0.5", 0: "0", 0.5: "0.5", 1: "1"}
    up = Scale("Training examples", 0, counts.max(), margins=(0, 0.15))
    plot = Plot(Scale("Margin", -1, 1, ticks), up)
    plot.shade((None, 0), opacity=0.08)
    for side, color in (middles < 0, FOCUS), (middles > 0, TRAINING):
        plot.bars(middles[side], counts[side], color, width=0.045)
    plot.label(0, up.high, "voted wrong", FOCUS, anchor="end", size=17)
    plot.label(0, up.high, "voted right", TRAINING, anchor="start", size=17)
    caption = f"the least margin is {decimal(margins.min())}"
    return plot.panel("margins", "How clear each vote is", caption=caption)
