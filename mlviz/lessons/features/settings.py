"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.frame import turning
from mlviz.frame.plane_settings import PlaneSettings, data_setting, noise_setting, size_setting
from mlviz.learners.weights.constructed_features import FORMULAS
from mlviz.lessons.features.compute import BOOLEAN_FEATURES, into_square, square_plane
from mlviz.settings import choice, during, fixed, number, several, whole

PARTS = {"lift": "Add a feature", "rank": "Rank many candidates", "xor": "Defeat the ranking"}
# Ids in links, and the names of their formulas.
ADDABLE = {"product": "x × y", "x2": "x²", "y2": "y²", "radius": "radius", "x3": "x³"}
CONCEPTS = {"xor": "XOR of k features", "and": "AND of k features"}
BITS = {f"x{j + 1}": f"x{j + 1}" for j in range(BOOLEAN_FEATURES)}
LARGEST_GROUP = 5
MOST_ROWS = 400


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("lift", PARTS, "Part")
    data: str = data_setting("circles")
    n: int = size_setting(150, (10, 20, 40, 80, 150, MOST_ROWS), least=2)
    noise: float = noise_setting(0, most=0.6)
    classes: int = fixed(2)
    features: tuple[str, ...] = several(("radius",), ADDABLE, "Added features", 0, len(ADDABLE))
    lift: float = number(
        1, 0, 1, "Lift", step=0.05, view_only=True, help="Lower the examples, or raise them."
    )
    turn: float = turning.turn(332)
    tilt: float = turning.tilt(14)
    step: int = whole(1, 1, len(FORMULAS), "Place in the ranking")
    concept: str = choice("xor", CONCEPTS, "Concept", when=during("xor"))
    k: int = whole(
        3, 1, LARGEST_GROUP, "k", resets=("group",), help="How many features decide the class."
    )
    # With none chosen, the group is the ranking's top k.
    group: tuple[str, ...] = several((), BITS, "Features taken together", 0, LARGEST_GROUP)

    plane_parts = ("lift", "rank")
    tied_to_plane = ("step",)
    most_examples = 600

    def base_plane(self) -> Plane:
        if self.generated:
            return square_plane(self.data, self.n, self.noise, self.seed)
        return into_square(super().base_plane().two_classes().at_most(MOST_ROWS, self.seed))
