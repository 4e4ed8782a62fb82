"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.frame import sources, turning
from mlviz.learners.weights.constructed_features import FORMULAS
from mlviz.lessons.features.compute.feature_groups import FEATURES
from mlviz.lessons.features.compute.square_planes import SHAPES, square_plane
from mlviz.settings import BaseSettings, choice, number, several, whole

PARTS = {"lift": "Add a feature", "rank": "Rank many candidates", "xor": "Defeat the ranking"}
DATA = {id: sources.GENERATED[id] for id in SHAPES}
# Ids in links, and the names of their formulas.
ADDABLE = {"product": "x × y", "x2": "x²", "y2": "y²", "radius": "radius", "x3": "x³"}
CONCEPTS = {"xor": "XOR of k features", "and": "AND of k features"}
BITS = {f"x{j + 1}": f"x{j + 1}" for j in range(FEATURES)}
LARGEST_GROUP = 5
MOST_EXAMPLES = 600


def on_plane(settings: "Settings") -> bool:
    return settings.part != "xor"


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("lift", PARTS, "Part")
    data: str = choice("circles", DATA, "Data", when=on_plane, resets=("points", "step"))
    n: int = whole(150, 2, 400, "Examples", (10, 20, 40, 80, 150, 400), when=on_plane)
    noise: float = number(0, 0, 0.6, "Noise", step=0.05, when=on_plane)
    features: tuple[str, ...] = several(("radius",), ADDABLE, "Added features", 0, len(ADDABLE))
    lift: float = number(
        1, 0, 1, "Lift", step=0.05, view_only=True, help="Lower the examples, or raise them."
    )
    turn: float = turning.turn(332)
    tilt: float = turning.tilt(14)
    step: int = whole(1, 1, len(FORMULAS), "Place in the ranking")
    concept: str = choice("xor", CONCEPTS, "Concept", when=lambda s: not on_plane(s))
    k: int = whole(
        3, 1, LARGEST_GROUP, "k", resets=("group",), help="How many features decide the class."
    )
    # With none chosen, the group is the ranking's top k.
    group: tuple[str, ...] = several((), BITS, "Features taken together", 0, LARGEST_GROUP)
    points: str = sources.drawing()

    def check(self) -> None:
        plane = square_plane(self.data, self.n, self.noise, self.seed).edited(self.points)
        if len(plane.points) > MOST_EXAMPLES:
            raise InputError(
                f"This lesson takes at most {MOST_EXAMPLES} examples. Erase some first."
            )
