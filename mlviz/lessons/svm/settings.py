"""The settings of the lesson's four parts."""

from dataclasses import dataclass
from typing import Any

from mlviz.data.plane import Plane
from mlviz.frame import turning
from mlviz.frame.plane_settings import (
    PlaneSettings,
    data_setting,
    noise_setting,
    probe_setting,
    size_setting,
)
from mlviz.frame.sources import GENERATED_WITH_BLOBS
from mlviz.settings import choice, during, fixed, flag, number, whole

PARTS = {
    "margin": "The widest margin",
    "yours": "Your own line",
    "kernels": "Kernels",
    "lift": "The lift",
}
KERNELS = {"linear": "Linear", "poly": "Polynomial", "rbf": "RBF (bumps)"}
USUAL_DATA = {"kernels": "moons", "lift": "circles"}
COSTS = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000)
GAMMAS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)
MOST_REAL = 400
# The settings that place the visitor's line.
ENDS = ("x1", "y1", "x2", "y2")


def _end(label: str, j: int, share: float) -> float:
    """One coordinate of a point on the visitor's line. At first it is this share across the box."""

    def usual(settings: Any) -> float:
        box = settings.plane.box
        return round(float(box.corner[j] + share * box.size[j]), 3)

    return number(0, -4, 4, label, 0.05, follows=usual, when=during("yours"))


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("margin", PARTS, "Part", resets=("picked",))
    data: str = data_setting(
        "_blobs", GENERATED_WITH_BLOBS, follows=lambda s: USUAL_DATA.get(s.part, "_blobs")
    )
    n: int = size_setting(
        20, (6, 10, 20, 50, 100, 200, 500), follows=lambda s: 100 if s.part in USUAL_DATA else 20
    )
    noise: float = noise_setting(0.2)
    classes: int = fixed(2)
    cost: float = number(
        10,
        COSTS[0],
        COSTS[-1],
        "C",
        stops=COSTS,
        help="The price of slack: of an example that lies inside the margin, or past it.",
        when=during("margin", "kernels", "lift"),
    )
    x1: float = _end("First end, across", 0, 0.47)
    y1: float = _end("First end, up", 1, 0.12)
    x2: float = _end("Second end, across", 0, 0.53)
    y2: float = _end("Second end, up", 1, 0.88)
    widest: bool = flag(False, "Show the widest", when=during("yours"), view_only=True)
    kernel: str = choice("rbf", KERNELS, "Kernel", when=during("kernels"))
    gamma: float = number(
        0.5,
        GAMMAS[0],
        GAMMAS[-1],
        "γ",
        stops=GAMMAS,
        help="The larger it is, the more sharply the frontier can bend.",
        when=lambda s: s.part == "kernels" and s.kernel != "linear",
        # Real features are scaled to a far smaller box.
        follows=lambda s: 0.5 if s.generated else 5,
    )
    degree: int = whole(
        3, 2, 5, "Degree", when=lambda s: s.part == "kernels" and s.kernel == "poly"
    )
    picked: int = whole(
        0, 0, 1000, "Support vector shown", help="1 is the heaviest.", view_only=True
    )
    turn: float = turning.turn(22)
    tilt: float = turning.tilt(18)
    why: str = probe_setting()

    tied_to_plane = (*ENDS, "picked", "why")
    follow_the_part = ("data", "n")
    most_examples = 1000

    def base_plane(self) -> Plane:
        plane = super().base_plane()
        if self.generated:
            # The second picture needs the room beside it.
            return plane.trimmed() if self.part in USUAL_DATA else plane
        return plane.two_classes().at_most(MOST_REAL, self.seed)
