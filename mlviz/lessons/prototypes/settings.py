"""The settings of both parts."""

from dataclasses import dataclass
from typing import Any, ClassVar

from mlviz.frame import sources
from mlviz.settings import BaseSettings, choice, number, whole

PARTS = {"arrivals": "One example at a time", "storage": "Accuracy against storage"}
KEEP = {"centroids": "Cluster centroids", "medoids": "Cluster medoids"}
MOST_EXAMPLES = 1000
ORDERS = 100


def stepping(settings: Any) -> bool:
    return settings.part == "arrivals"


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("arrivals", PARTS, "Part")
    data: str = choice("moons", sources.GENERATED | sources.REAL, "Data", resets=("x", "y", "step"))
    n: int = whole(
        200,
        1,
        MOST_EXAMPLES,
        "Examples",
        (20, 50, 100, 200, 500, 1000),
        when=sources.is_generated,
        resets=("step",),
    )
    flipped: float = number(
        0.1,
        0,
        0.4,
        "Share of labels flipped",
        0.05,
        help="These training examples get a wrong class. Test examples never do.",
    )
    order: int = whole(0, 0, ORDERS - 1, "Order", help="The same examples, shuffled.")
    keep: str = choice("centroids", KEEP, "What stands for a cluster")
    clusters: int = whole(12, 1, 50, "Clusters", (2, 4, 6, 8, 12, 16, 24, 32, 50), when=stepping)
    classes: int = whole(2, 2, 5, "Classes", when=sources.is_generated)
    x: str = sources.feature("Across", when=stepping)
    y: str = sources.feature("Up", when=stepping)
    step: int = whole(MOST_EXAMPLES, 1, MOST_EXAMPLES, "Example", when=stepping, view_only=True)

    # The classes barely overlap, so that the flipped labels are the only noise to watch.
    noise: ClassVar[float] = 0.2

    def check(self) -> None:
        if stepping(self):
            sources.base_plane(self)
        elif not sources.is_generated(self):
            sources.dataset(self)

    @property
    def next_order(self) -> int:
        return (self.order + 1) % ORDERS
