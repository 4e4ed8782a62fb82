"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.caching import cached_property
from mlviz.data.plane import Plane
from mlviz.frame.plane_settings import PlaneSettings, sampled, size_setting
from mlviz.lessons.overfitting.compute.mislabeled import mislabeled_plane
from mlviz.lessons.overfitting.compute.tiled_trees import CHOICES
from mlviz.settings import choice, during, fixed, number, whole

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
LARGEST_SAMPLE = 400
# The number of leaves that stands for the full tree, however large that is.
FULL = 400
# Odd, so that the commonest answer of a search's refits is never tied.
RUNS = 25
PENALTIES = (0, 0.002, 0.003, 0.004, 0.006, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
LEVELS = (1, 0.5, 0.2, 0.1, 0.05, 0.01, 1e-3, 1e-6, 1e-12, 1e-24)
SLACKS = (0, 0.01, 0.02, 0.03, 0.05, 0.075, 0.1, 0.15, 0.2, 0.3, 0.5)
SEEN = (*range(2, 48), *range(48, 225, 8))


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("size", PARTS, "Part")
    n: int = size_setting(
        200, (20, 50, 100, 200, 300, LARGEST_SAMPLE), 20, label="Training examples"
    )
    # Only generated labels are flipped: real and drawn ones stay as they are.
    noise: float = number(0.2, 0, 0.5, "Share of labels flipped", 0.05, when=sampled)
    classes: int = fixed(2)
    leaves: int = whole(FULL, 1, FULL, "Leaves")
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
        when=during("search"),
    )
    evaluation: str = choice(
        "laplace", EVALUATIONS, "Evaluation", help="How a rule is scored.", when=during("search")
    )
    fit: int = whole(1, 1, RUNS, "Training set shown", view_only=True)

    drafts = True
    plane_parts = tuple(part for part in PARTS if part != "memorizer")
    most_examples = 1000

    def base_plane(self) -> Plane:
        if self.generated:
            return mislabeled_plane(self.data, self.n, self.noise, self.seed)
        return super().base_plane().at_most(LARGEST_SAMPLE, self.seed)

    @cached_property
    def divided(self) -> Plane:
        return self.plane.with_test_set()

    @property
    def pure_noise(self) -> bool:
        """Whether the test labels say nothing of the pattern, as half of them are flipped."""
        return self.noise == 0.5 and self.plane.truth is not None
