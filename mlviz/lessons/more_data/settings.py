"""The settings of the lesson's four parts."""

from collections.abc import Callable
from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.frame import sources
from mlviz.lessons.more_data.compute.data_supply import NAMES, SIZES, STEPS, Supply
from mlviz.settings import BaseSettings, choice, number, whole

PARTS = {
    "duel": "Simple against clever",
    "budget": "On a time budget",
    "size": "Fixed or growing",
    "network": "Rules as a network",
}
BUDGETS = (100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 3_000_000)


def _named(*ids: str) -> dict[str, str]:
    return {id: NAMES[id] for id in ids}


def _in(*parts: str) -> Callable[["Settings"], bool]:
    return lambda settings: settings.part in parts


def _generated(settings: "Settings") -> bool:
    return settings.part != "network" or sources.is_generated(settings)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("duel", PARTS, "Part")
    # No bundled set is large enough for the first three parts, so they have data of their own.
    pattern: str = choice(
        "checkerboard", sources.GENERATED, "Data", when=_in("duel", "budget", "size")
    )
    data: str = choice(
        "penguins",
        sources.GENERATED | sources.REAL,
        "Data",
        when=_in("network"),
        resets=("x", "y", "points", "query_x", "query_y"),
    )
    n: int = whole(
        100,
        SIZES[0],
        400,
        "Examples at hand",
        SIZES[:5],
        when=lambda s: s.part in ("duel", "network") and _generated(s),
        resets=("points",),
    )
    more: int = whole(1600, STEPS[0], STEPS[-1], "Examples gathered", STEPS)
    noise: float = number(
        0.15,
        0,
        0.6,
        "Noise",
        0.05,
        help="How far each example is jostled.",
        when=_generated,
        resets=("points",),
    )
    simple: str = choice(
        "5-nn", _named("5-nn", "1-nn", "tree", "naive-bayes", "logistic"), "Simple learner"
    )
    clever: str = choice("tuned-svm", _named("tuned-svm", "forest"), "Clever learner")
    budget: int = whole(100_000, BUDGETS[0], BUDGETS[-1], "Budget in operations", BUDGETS)
    fixed: str = choice(
        "naive-bayes", _named("naive-bayes", "logistic", "neural-net"), "Fixed-size learner"
    )
    growing: str = choice("tree", _named("tree", "svm", "1-nn"), "Growing learner")
    classes: int = whole(
        2, 2, 5, "Classes", when=lambda s: s.part == "network" and _generated(s), resets=("points",)
    )
    x: str = sources.feature("Across", when=_in("network"), resets=("points",))
    y: str = sources.feature("Up", when=_in("network"), resets=("points",))
    query_x: float = number(0.45, -4, 4, "Query's x", view_only=True)
    query_y: float = number(0.85, -2, 2, "Query's y", view_only=True)
    points: str = sources.drawing()

    @property
    def supply(self) -> Supply:
        return Supply(self.pattern, self.noise, self.seed)

    def check(self) -> None:
        if self.more not in STEPS:
            raise InputError(f"more must be one of {', '.join(map(str, STEPS))}, not {self.more}.")
        if self.part == "network":
            sources.base_plane(self).edited(self.points)
