"""How learning goes: a network's loss by epoch, and a perceptron's errors by mistake."""

import numpy as np

from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale
from mlviz.figures.scene import Panel
from mlviz.figures.theme import FOCUS, TEST, TRAINING
from mlviz.learners.columns import Ints, Matrix

# The chart's right end is the first of these that leaves room, so that it seldom jumps.
ENDS = (100, 300, 1000, 2000)


def loss_panel(losses: Matrix, classes: int) -> Panel:
    """`losses` has rows of the epoch, the training loss and perhaps the test loss."""
    epochs, *curves = losses.T
    end = next(end for end in ENDS if end >= epochs[-1])
    # The first epochs of a long step can be far off the scale of all the rest.
    top = max(1.25 * np.log(classes), 1.1 * losses[-1, 1:].max())
    plot = Plot(Scale("Epoch", 0, end), Scale("Loss", 0, top))
    for curve, color in zip(curves, (TRAINING, TEST), strict=False):
        plot.curve(epochs, np.minimum(curve, 5 * top), color, width=2.5)
        plot.dots(epochs[-1:], curve[-1:], color)
    return plot.panel("loss", "")


def errors_panel(wrong: Ints, last: int, examples: int) -> Panel:
    """`wrong` goes up to the mistake that is showing, and the run up to `last`."""
    steps = np.arange(len(wrong))
    every = next(gap for gap in (1, 2, 5, 20) if last <= 6 * gap)
    ticks = {step: str(step) for step in range(0, last + 1, every)}
    plot = Plot(Scale("Mistakes corrected", 0, last, ticks), Scale("Examples wrong", 0, examples))
    plot.curve(steps, wrong, TRAINING, width=2.5)
    plot.dots(steps[-1:], wrong[-1:], FOCUS, size=12)
    return plot.panel("errors", "")
