"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.frame import sources
from mlviz.lessons.overfitting.compute.mislabeled import Mislabeled
from mlviz.lessons.overfitting.compute.search_refits import RUNS
from mlviz.lessons.overfitting.compute.tiled_trees import CHOICES
from mlviz.settings import BaseSettings, choice, number, whole

PARTS = {
    "size": "Grow too far",
    "penalty": "Charge for each leaf",
    "chi-square": "Test each cut",
    "cross-validation": "Cross-validate",
    "choices": "Choose too much",
    "memorizer": "Without noise",
    "search": "Search harder",
}
EVALUATIONS = {
    "laplace": "Purity (Laplace)",
    "accuracy": "Accuracy",
    "information-gain": "Information gain",
}
MOST_EXAMPLES = 400
PENALTIES = (0, 0.002, 0.003, 0.004, 0.006, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
LEVELS = (1, 0.5, 0.2, 0.1, 0.05, 0.01, 1e-3, 1e-6, 1e-12, 1e-24)
SLACKS = (0, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5)
SEEN = (*range(2, 48), *range(48, 225, 8))


def on_plane(settings: "Settings") -> bool:
    return settings.part != "memorizer"


def searching(settings: "Settings") -> bool:
    return settings.part == "search"


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("size", PARTS, "Part")
    data: str = choice("moons", sources.GENERATED, "Data", when=on_plane)
    n: int = whole(
        200, 20, MOST_EXAMPLES, "Training examples", (20, 50, 100, 200, 300, 400), when=on_plane
    )
    noise: float = number(0.2, 0, 0.5, "Share of labels flipped", 0.05, when=on_plane)
    # No tree has more leaves than examples, so the default is always the full tree.
    leaves: int = whole(MOST_EXAMPLES, 1, MOST_EXAMPLES, "Leaves")
    penalty: float = number(0.01, 0, 0.5, "Penalty for each leaf", stops=PENALTIES)
    level: float = number(0.05, 0, 1, "Significance level", stops=LEVELS)
    slack: float = number(0, 0, 0.5, "Slack", stops=SLACKS)
    choices: int = whole(CHOICES[-1], 1, CHOICES[-1], "Choices", CHOICES)
    seen: int = whole(48, SEEN[0], SEEN[-1], "Examples seen", SEEN)
    width: int = whole(
        16,
        2,
        32,
        "Beam width",
        (2, 4, 8, 16, 32),
        help="How many unfinished rules beam search keeps. Greedy search keeps one.",
        when=searching,
    )
    evaluation: str = choice(
        "laplace", EVALUATIONS, "Evaluation", help="How a rule is scored.", when=searching
    )
    fit: int = whole(1, 1, RUNS, "Training set shown", view_only=True)

    @property
    def source(self) -> Mislabeled:
        return Mislabeled(self.data, self.n, self.noise, self.seed)
