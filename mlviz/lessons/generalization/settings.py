"""The lesson's settings."""

import re
from dataclasses import dataclass

from mlviz.frame.learner_words import learners_except
from mlviz.frame.plane_settings import PlaneSettings, noise_setting, on_plane, size_setting
from mlviz.lessons.generalization.compute.contamination import TRIES
from mlviz.settings import choice, during, flag, text, whole

PARTS = {
    "labels": "Real and random labels",
    "folds": "Cross-validation",
    "tuning": "Tune on the test set",
    "selection": "Select before splitting",
}
# k is no setting here, so "knn" would only repeat "5-nn".
LEARNERS = learners_except("knn")
FEATURE_COUNTS = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
# Past the last round, however many folds there are.
END = 99


def cell_bits(value: str) -> int:
    """One bit for each setting of the knobs that was tried by hand."""
    if not re.fullmatch(f"[0-9a-f]{{0,{TRIES // 4}}}", value):
        raise ValueError
    return int(value or "0", 16)


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("labels", PARTS, "Part", resets=("step",))
    learner: str = choice("tree", LEARNERS, "Learner", when=on_plane)
    n: int = size_setting(100, (10, 20, 50, 100, 200, 500), label="Training examples")
    noise: float = noise_setting(0.3)
    folds: int = whole(5, 2, 10, "Folds", when=during("folds"))
    step: int = whole(1, 1, END, "Round", view_only=True)
    test_examples: int = whole(
        30, 2, 1000, "Test examples", (10, 30, 100, 300, 1000), when=during("tuning")
    )
    tries: int = whole(10, 0, TRIES, "Tries at random")
    tried: str = text("Tries by hand", "a list of tries made on the page", cell_bits)
    features: int = whole(2000, 1, FEATURE_COUNTS[-1], "Features to choose from", FEATURE_COUNTS)
    keep: int = whole(20, 1, 40, "Features kept", (1, 2, 5, 10, 20, 40), when=during("selection"))
    select: str = choice(
        "before",
        {"before": "Before splitting", "after": "After splitting"},
        "Choose the features",
        help="After splitting, only the training set has a say.",
        when=during("selection"),
    )
    # Any other change makes another classifier, whose sealed score is hidden again.
    opened: bool = flag(False, "Sealed set opened", outlasts=())

    drafts = True
    plane_parts = ("labels", "folds")
