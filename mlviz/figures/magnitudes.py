"""An axis of counts known by their logarithms."""

from mlviz.figures.scales import log_scale
from mlviz.figures.scene import Axis


def examples_axis(highest: float, title: str = "Training examples") -> Axis:
    return log_scale(title, 1, 10.0**highest).axis
