"""The lesson's settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from mlviz.frame import sources
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.generalization.compute.contamination import TRIES
from mlviz.settings import BaseSettings, choice, flag, number, text, whole

PARTS = {
    "labels": "Real and random labels",
    "folds": "Cross-validation",
    "tuning": "Tune on the test set",
    "selection": "Select before splitting",
}
# k is no setting here, so "knn" would only repeat "5-nn".
LEARNERS = {id: name for id, name in LEARNER_NAMES.items() if id != "knn"}
FEATURE_COUNTS = (20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
# Past the last round, however many folds there are.
END = 99


def on_plane(settings: "Settings") -> bool:
    return settings.part in ("labels", "folds")


def generated(settings: "Settings") -> bool:
    return on_plane(settings) and sources.is_generated(settings)


def cell_bits(value: str) -> int:
    """One bit for each setting of the knobs that was tried by hand."""
    if not re.fullmatch(f"[0-9a-f]{{0,{TRIES // 4}}}", value):
        raise ValueError
    return int(value or "0", 16)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("labels", PARTS, "Part", resets=("step",))
    learner: str = choice("tree", LEARNERS, "Learner", when=on_plane)
    data: str = choice(
        "moons",
        sources.GENERATED | sources.REAL,
        "Data",
        when=on_plane,
        resets=("x", "y", "points"),
    )
    n: int = whole(
        100,
        1,
        500,
        "Training examples",
        (10, 20, 50, 100, 200, 500),
        when=generated,
        resets=("points",),
    )
    noise: float = number(
        0.3, 0, 1, "Noise", 0.05, help="How far each example is jostled.", when=generated
    )
    classes: int = whole(2, 2, 5, "Classes", when=generated, resets=("points",))
    x: str = sources.feature("Across", when=on_plane, resets=("points",))
    y: str = sources.feature("Up", when=on_plane, resets=("points",))
    points: str = sources.drawing()
    folds: int = whole(5, 2, 10, "Folds", when=lambda s: s.part == "folds")
    step: int = whole(1, 1, END, "Round", view_only=True)
    test_examples: int = whole(
        30, 2, 1000, "Test examples", (10, 30, 100, 300, 1000), when=lambda s: s.part == "tuning"
    )
    tries: int = whole(10, 0, TRIES, "Tries at random")
    tried: str = text("Tries by hand", "a list of tries made on the page", cell_bits)
    features: int = whole(2000, 1, FEATURE_COUNTS[-1], "Features to choose from", FEATURE_COUNTS)
    keep: int = whole(
        20, 1, 40, "Features kept", (1, 2, 5, 10, 20, 40), when=lambda s: s.part == "selection"
    )
    select: str = choice(
        "before",
        {"before": "Before splitting", "after": "After splitting"},
        "Choose the features",
        help="After splitting, only the training set has a say.",
        when=lambda s: s.part == "selection",
    )
    opened: bool = flag(False, "Sealed set opened")

    def check(self) -> None:
        if on_plane(self):
            sources.base_plane(self).edited(self.points)

    def after(self, changes: Mapping[str, Any]) -> Self:
        """Any other change makes another classifier, whose sealed score is hidden again."""
        changed = {n for n, value in changes.items() if self.read(n, value) != getattr(self, n)}
        return super().after({"opened": False, **changes} if changed else changes)
