"""The settings of the lesson's five parts."""

from collections.abc import Mapping
from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.frame.plane_settings import PlaneSettings, noise_setting, sampled, size_setting
from mlviz.frame.sources import REAL, AndClassSets, dataset
from mlviz.lessons.regression.compute import pairs
from mlviz.lessons.regression.compute.lines import STEPS
from mlviz.lessons.regression.compute.pairs import BOX
from mlviz.lessons.regression.compute.polynomials import MOST_DEGREE
from mlviz.settings import choice, during, fixed, flag, matching, number, text, whole

PARTS = {
    "line": "Fit a line",
    "descent": "Gradient descent",
    "outlier": "An outlier",
    "degree": "Curves",
    "penalty": "Ridge and lasso",
}
CURVED = ("degree", "penalty")
# The other bundled sets have no measurements.
SETS = {"_generated": "Generated"} | {
    id: REAL[id] for id in ("penguins", "iris", "wine", "heart", "own")
}
PENALTIES = {"ridge": "Ridge: squared weights", "lasso": "Lasso: sizes of weights"}
RATES = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.7, 1)
STRENGTHS = tuple(float(f"{m}e{e}") for e in range(-7, 1) for m in (1, 3))
# The slopes and the heights at the middle that the loss surface shows.
SURFACE = (-1.5, -2, 1.5, 2)


def _column_setting(label: str, usual: str) -> str:
    def menu(settings: "Settings") -> Mapping[str, str]:
        names = [] if settings.generated else pairs.numeric_columns(dataset(settings))
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        return {"": usual, **numbered} if numbered else {}

    return text(label, "a numeric column's number, from 1", matching(r"[1-9]\d{0,3}"), menu)


def _height(default: float, label: str) -> float:
    return number(default, BOX.y_min, BOX.y_max, label, 0.05, when=during("line"))


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("line", PARTS, "Part", resets=("degree",))
    data: str = choice("_generated", AndClassSets(SETS), "Data")
    n: int = size_setting(12, (3, 5, 8, 12, 15, 20, 30, 50, 100, 200, 500))
    noise: float = noise_setting(0.35)
    bend: float = number(
        0,
        0,
        1,
        "Bend",
        0.1,
        help="The examples scatter around a straight line at 0, and around a wave at 1.",
        when=sampled,
        follows=lambda s: float(s.part in CURVED),
    )
    classes: int = fixed(1)
    x: str = _column_setting("Predict from", "Most correlated")
    y: str = _column_setting("Predict", "The target, or a likely one")
    left: float = _height(0.4, "Your line, at the left")
    right: float = _height(0, "Your line, at the right")
    best: bool = flag(False, "Show the best line", when=during("line"), view_only=True)
    slope: float = number(-1.1, SURFACE[0], SURFACE[2], "First slope", 0.05)
    height: float = number(1.6, SURFACE[1], SURFACE[3], "First height", 0.05)
    rate: float = number(
        0.05,
        RATES[0],
        RATES[-1],
        "Step size",
        stops=RATES,
        help="A step is this many times the steepness of the map.",
        when=during("descent"),
    )
    step: int = whole(5, 0, STEPS, "Step")
    outlier_x: float = number(2.4, BOX.x_min, BOX.x_max, "The outlier, across", 0.1)
    outlier_y: float = number(-1.7, BOX.y_min, BOX.y_max, "The outlier, up", 0.1)
    degree: int = whole(
        3,
        0,
        MOST_DEGREE,
        "Degree",
        help="The highest power of x.",
        when=during(*CURVED),
        follows=lambda s: MOST_DEGREE if s.part == "penalty" else 3,
    )
    penalty: str = choice("ridge", PENALTIES, "Penalty", when=during("penalty"))
    strength: float = number(1e-3, STRENGTHS[0], STRENGTHS[-1], "Strength", stops=STRENGTHS)

    follow_the_part = ("bend",)
    most_examples = 3000

    @property
    def generated(self) -> bool:
        return self.data == "_generated"

    def base_plane(self) -> Plane:
        if self.generated:
            return pairs.generated(self.n, self.value("bend"), self.noise, self.seed)
        return pairs.from_table(dataset(self), self.x, self.y, self.seed)
