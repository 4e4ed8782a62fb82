"""The lesson's settings."""

import math
from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.lessons.guarantees.compute import large_samples
from mlviz.lessons.guarantees.compute.rectangles import MOST_EXAMPLES, RUNS, SIDE, Edges
from mlviz.lessons.guarantees.compute.sample_bounds import examples_needed, ln_trees
from mlviz.settings import BaseSettings, choice, during, number, whole

PARTS = {
    "union": "Build the bound",
    "demand": "What it demands",
    "fine-print": "What it does not say",
    "limit": "Winning in the limit",
}
STAGES = {
    "watch": "Step 1: knock out bad hypotheses",
    "one": "Step 2: can one survive?",
    "any": "Step 3: can any survive?",
    "solve": "Step 4: how many examples?",
}
SPACES = {"conjunctions": "Conjunctions", "trees": "Trees", "functions": "All Boolean functions"}
GRIDS = {"2": "2 × 2", "5": "5 × 5", "10": "10 × 10"}
FEATURES = (4, 6, 8, 10, 12, 16, 20, 30, 50, 100)
SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200, 300, 500, 1000)
WITH_A_BOUND = during("union", "demand", "fine-print")


def _span(one: float, other: float) -> tuple[int, int]:
    """On the grid, and at least a cell wide."""
    low, high = sorted((round(one), round(other)))
    return min(low, SIDE - 1), min(max(high, low + 1), SIDE)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("union", PARTS, "Part")
    epsilon: float = number(
        0.01,
        0.0001,
        0.5,
        "Error allowed, ε",
        stops=(0.001, 0.005, 0.01, 0.02, 0.04, 0.1, 0.2),
        help="A hypothesis is bad if its true error is greater than this.",
        when=WITH_A_BOUND,
    )
    delta: float = number(
        0.01,
        1e-9,
        0.5,
        "Risk allowed, δ",
        stops=(0.001, 0.01, 0.05, 0.1, 0.2, 0.5),
        help="The chance that you accept of ending up with a bad hypothesis.",
        when=WITH_A_BOUND,
    )

    stage: str = choice("watch", STAGES, "Step of the argument", view_only=True)
    n: int = whole(15, 1, MOST_EXAMPLES, "Training examples", SIZES)
    x1: float = number(2, 0, SIDE, "One corner's x")
    y1: float = number(2, 0, SIDE, "One corner's y")
    x2: float = number(8, 0, SIDE, "The other corner's x")
    y2: float = number(7, 0, SIDE, "The other corner's y")
    grid: str = choice(
        "5",
        GRIDS,
        "Grid",
        help="The learner can choose only rectangles whose edges lie on this grid.",
        when=during("fine-print"),
    )
    run: int = whole(1, 1, RUNS, "Training set shown", view_only=True)

    features: int = whole(100, 1, 10_000, "Features", FEATURES)
    depth: int = whole(
        10, 0, 30, "Levels in a tree", (1, 2, 3, 4, 6, 8, 10, 15, 20), when=during("demand")
    )
    leaves: int = whole(
        16,
        2,
        64,
        "Leaves in the true tree",
        (4, 8, 12, 16, 24, 32, 64),
        help="The bound covers every tree of that depth. A learner faces just one.",
        when=during("demand"),
    )
    space: str = choice("trees", SPACES, "Hypothesis space", view_only=True)

    def check(self) -> None:
        least, most = large_samples.RELEVANT, large_samples.MOST_FEATURES
        if self.part == "limit" and not least <= self.features <= most:
            raise InputError(f"For “{PARTS['limit']}”, choose from {least} to {most} features.")

    @property
    def truth(self) -> Edges:
        (left, right), (bottom, top) = _span(self.x1, self.x2), _span(self.y1, self.y2)
        return left, bottom, right, top

    @property
    def bad_runs_allowed(self) -> int:
        """The share δ of all the runs, rounded down."""
        return math.floor(round(self.delta * RUNS, 9))

    @property
    def tree_demand(self) -> int:
        """The paper's own example, which every part reports."""
        return examples_needed(ln_trees(self.features, self.depth), self.epsilon, self.delta)
