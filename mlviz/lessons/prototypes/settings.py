"""The settings of both parts."""

from dataclasses import dataclass

from mlviz.frame.plane_settings import PlaneSettings, flipped_setting, size_setting
from mlviz.frame.sources import GENERATED, REAL, AndClassSets, dataset
from mlviz.settings import choice, during, whole

PARTS = {"arrivals": "One example at a time", "storage": "Accuracy against storage"}
KEEP = {"centroids": "Cluster centroids", "medoids": "Cluster medoids"}
MOST_EXAMPLES = 1000
ORDERS = 100

stepping = during("arrivals")


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("arrivals", PARTS, "Part")
    data: str = choice("moons", AndClassSets(GENERATED | REAL), "Data")
    n: int = size_setting(200, (20, 50, 100, 200, 500, MOST_EXAMPLES), resets=("step",))
    flipped: float = flipped_setting(0.1)
    order: int = whole(0, 0, ORDERS - 1, "Order", help="The same examples, shuffled.")
    keep: str = choice("centroids", KEEP, "What stands for a cluster")
    clusters: int = whole(12, 1, 50, "Clusters", (2, 4, 6, 8, 12, 16, 24, 32, 50), when=stepping)
    step: int = whole(MOST_EXAMPLES, 1, MOST_EXAMPLES, "Example", when=stepping, view_only=True)

    drafts = True

    @property
    def on_plane(self) -> bool:
        """Real data is cross-validated on all of its features."""
        return stepping(self) or self.generated

    @classmethod
    def outdated_by(cls, name: str) -> tuple[str, ...]:
        """Drawn examples arrive last, so an edit shows only at the last step."""
        return *super().outdated_by(name), *(["step"] if name in ("data", "points") else [])

    def check(self) -> None:
        super().check()
        if not self.generated:
            dataset(self)

    @property
    def next_order(self) -> int:
        return (self.order + 1) % ORDERS
