"""The settings of the lesson's four parts."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.frame.learner_words import learners_except
from mlviz.frame.plane_settings import (
    SAMPLING,
    PlaneSettings,
    data_setting,
    noise_setting,
    sampled,
    size_setting,
)
from mlviz.frame.sources import dataset
from mlviz.lessons.errors.compute.held_out import class_counts
from mlviz.lessons.errors.compute.rarity import uneven_plane
from mlviz.settings import choice, during, matching, number, text, whole
from mlviz.wording import counted

PARTS = {
    "threshold": "The threshold",
    "costs": "What mistakes cost",
    "calibration": "Are they probabilities?",
    "classes": "Many classes",
}
LEARNERS = learners_except("knn")
FEATURES = {"all": "All of them", "pair": "Two, to see the frontier"}
SHARES = (0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5)
MISS_COSTS = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50, 100)
# Unless told otherwise, the page looks for the rarest class with so many examples, and
# failing that for the second commonest.
ENOUGH = 10


def _class_menu(settings: "Settings") -> Mapping[str, str]:
    """By number, which keeps a visitor's names out of links."""
    names = enumerate(settings.class_counts, 1)
    return {"": "A rare one", **{str(number): name for number, name in names}}


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("threshold", PARTS, "Part")
    data: str = data_setting("clusters", when=lambda s: True, resets=("positive",))
    n: int = size_setting(200, (20, 50, 100, 200, 500, 1000, 2000), least=20)
    noise: float = noise_setting(0.7)
    classes: int = whole(
        2,
        2,
        5,
        "Classes",
        when=lambda s: s.generated,
        follows=lambda s: 4 if s.part == "classes" else 2,
    )
    share: float = number(
        0.3,
        SHARES[0],
        SHARES[-1],
        "Share of the last class",
        stops=SHARES,
        help="Of the training examples and the test examples alike.",
        when=sampled,
    )
    features: str = choice(
        "all", FEATURES, "Features", when=lambda s: not s.generated, resets=("positive",)
    )
    positive: str = text(
        "Class to look for",
        "a class's number, from 1",
        matching(r"[1-9]\d{0,2}"),
        _class_menu,
        when=lambda s: not s.generated and s.part != "classes",
    )
    learner: str = choice("logistic", LEARNERS, "Learner")
    threshold: float = number(
        0.5,
        0,
        1,
        "Threshold",
        help="An example raises an alarm if its score is at least this.",
        when=during("threshold", "costs"),
    )
    miss: float = number(
        5,
        MISS_COSTS[0],
        MISS_COSTS[-1],
        "Cost of a miss",
        stops=MISS_COSTS,
        help="A false alarm costs 1.",
        when=during("costs"),
    )

    follow_the_part = ("classes",)
    most_examples = 3000

    @property
    def on_plane(self) -> bool:
        return self.generated or self.features == "pair"

    def base_plane(self) -> Plane:
        if self.generated:
            return uneven_plane(*map(self.value, SAMPLING), self.seed, self.share)
        return super().base_plane()

    @property
    def class_counts(self) -> dict[str, int]:
        """Before any drawing."""
        if not self.on_plane:
            return class_counts(dataset(self))
        plane = self.base_plane()
        counts = np.bincount(np.r_[plane.classes, plane.test_classes])
        return dict(zip(plane.class_names, counts.tolist(), strict=True))

    def sought(self) -> int:
        """The place of the class that raises an alarm."""
        if self.generated:
            return self.value("classes") - 1
        counts = list(self.class_counts.values())
        if not self.positive:
            rarer = sorted(counts)[:-1] or counts
            size = next((count for count in rarer if count >= ENOUGH), rarer[-1])
            return max(place for place, count in enumerate(counts) if count == size)
        if int(self.positive) > len(counts):
            has = counted(len(counts), "class", "classes")
            raise InputError(f"There is no class {self.positive}: this data has {has}.")
        return int(self.positive) - 1
