"""What the parts share."""

from mlviz.figures.scene import Stepper
from mlviz.frame.view import Numbers
from mlviz.lessons.guarantees.compute.rectangles import MOST_EXAMPLES
from mlviz.lessons.guarantees.compute.sample_bounds import examples_needed, ln_trees
from mlviz.lessons.guarantees.settings import SIZES, Settings
from mlviz.wording import counted


def tree_bound(settings: Settings) -> Numbers:
    """The paper's own example, which every part reports."""
    size = ln_trees(settings.features, settings.depth)
    return {"examples_needed": examples_needed(size, settings.epsilon, settings.delta)}


def arrivals(n: int, demanded: int) -> Stepper:
    """It also stops at the bound's own number, if the runs are that long."""
    stops = sorted({*SIZES, min(demanded, MOST_EXAMPLES)})
    return Stepper("n", stops, counted(n, "example"), seconds=0.6)
