"""The lesson's settings, and the learners that they stand for."""

from dataclasses import dataclass
from typing import Any

from mlviz.errors import InputError
from mlviz.frame.plane_settings import PlaneSettings, data_setting, probe_setting, sampled
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.settings import choice, flag, number, whole

PARTS = {"panels": "Side by side", "overlay": "Overlaid", "dimensions": "More dimensions"}
PANELS = ("panel1", "panel2", "panel3", "panel4")
# Each learner's main knob: the setting, and the estimator's name for it.
KNOBS = {
    "svm": ("gamma", "gamma"),
    "linear-svm": ("cost", "C"),
    "logistic": ("cost", "C"),
    "knn": ("k", "k"),
    "tree": ("depth", "max_depth"),
    "forest": ("trees", "n_estimators"),
    "neural-net": ("units", "hidden_layer_sizes"),
}
# The examples on which the best possible accuracy is measured.
BEST_SAMPLE = 20_000
TENFOLD = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("panels", PARTS, "Part")
    data: str = data_setting("clusters")
    truth: bool = flag(
        False,
        "True frontier",
        help="The best that any learner could do in the long run.",
        when=sampled,
    )
    panel1: str = choice("svm", LEARNER_NAMES, "First learner")
    panel2: str = choice("naive-bayes", LEARNER_NAMES, "Second learner")
    panel3: str = choice("knn", LEARNER_NAMES, "Third learner")
    panel4: str = choice("tree", LEARNER_NAMES, "Fourth learner")
    gamma: float = number(
        1,
        0.1,
        100,
        "wiggle",
        stops=TENFOLD[2:],
        help="The kernel's γ, relative to its usual value.",
    )
    cost: float = number(
        1,
        0.01,
        100,
        "Cost C",
        stops=TENFOLD,
        help="What an SVM or logistic regression pays for a mistake.",
    )
    k: int = whole(
        1, 1, 99, "k", (1, 2, 3, 5, 7, 9, 15, 25, 49, 99), help="How many neighbors vote."
    )
    depth: int = whole(
        50, 1, 50, "depth", (*range(1, 9), 10, 15, 50), help="The most tests on one path."
    )
    trees: int = whole(30, 1, 100, "trees", (1, 3, 10, 30, 100), help="How many trees vote.")
    units: int = whole(20, 1, 100, "units", (1, 2, 3, 5, 10, 20, 50, 100), help="Hidden units.")
    why: str = probe_setting()

    drafts = True
    plane_parts = ("panels", "overlay")
    tied_to_plane = ("why",)

    def check(self) -> None:
        if len({getattr(self, panel) for panel in PANELS}) < len(PANELS):
            raise InputError("Each panel needs a learner of its own. Pick one that is not shown.")
        super().check()

    def after(self, changes: Any) -> "Settings":
        """Picking a learner that another panel has swaps the two."""
        swaps = {
            other: getattr(self, panel)
            for panel in PANELS
            for other in PANELS
            if changes.get(panel) == getattr(self, other)
        }
        return super().after({**swaps, **changes})

    def recipes(self, spread: float) -> dict[str, dict[str, Any]]:
        """Each panel's learner and its parameters, for examples of this total variance."""
        recipes: dict[str, dict[str, Any]] = {getattr(self, panel): {} for panel in PANELS}
        for id, params in recipes.items():
            if id in KNOBS:
                params[KNOBS[id][1]] = getattr(self, KNOBS[id][0])
            if id == "svm":
                params |= {"C": self.cost, "gamma": self.gamma / (spread or 1)}
            if id == "neural-net":
                # The stock step is too timid to bend a frontier within its 200 passes.
                params["learning_rate_init"] = 0.03
            if id in ("tree", "forest", "neural-net"):
                params["random_state"] = self.seed
        return recipes
