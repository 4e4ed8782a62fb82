"""The lesson's settings, which its parts share."""

from dataclasses import dataclass
from itertools import product

from mlviz.caching import cached_property
from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.frame.plane_settings import METRICS, PlaneSettings, noise_setting, sampled, size_setting
from mlviz.learners.own.roster import AndOwn
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.neighbors.compute import toys
from mlviz.settings import choice, during, number, whole

PARTS = {
    "vote": "The vote",
    "hamming": "By hand, on bits",
    "types": "Mixed features",
    "classes": "Many classes",
    "regression": "Predict a number",
    "local": "Local learning",
    "svm": "Beside an SVM",
}
KERNELS = {"uniform": "Equal votes", "inverse": "1 / distance", "gaussian": "Gaussian"}
MISSING = {"impute": "The typical value", "farthest": "As far as it could be"}
# Those quick enough to be fitted afresh for every query.
LOCAL_LEARNERS = AndOwn({id: LEARNER_NAMES[id] for id in ("linear-svm", "naive-bayes", "tree")})
BITS = ["".join(bits) for bits in product("01", repeat=3)]
UNKNOWN = "missing"
LEAST_WEIGHT = 0.01
QUERY = ("query_x", "query_y")

has_ball = during("vote", "classes")
has_kernel = during("vote", "classes", "regression")


def has_sample(s: "Settings") -> bool:
    return s.part == "regression" or sampled(s)


def weight(label: str) -> float:
    help = "It multiplies every difference in this feature. At 0 the feature is ignored."
    return number(1, 0, 10, label, stops=(0, 0.25, 0.5, 1, 2, 3, 5), help=help, when=has_ball)


def toy_value(column: str, default: str) -> str:
    options = {value: value for value in (*toys.CHOICES[column], UNKNOWN)}
    return choice(default, options, f"The query's {column}")


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("vote", PARTS, "Part")
    n: int = size_setting(40, (3, 5, 10, 20, 40, 80, 200), when=has_sample)
    noise: float = noise_setting(0.35, when=has_sample)
    classes: int = whole(5, 2, 5, "Classes", when=lambda s: s.part == "classes" and s.generated)
    k: int = whole(5, 1, 99, "k", (*range(1, 10), 12, 15, 25, 40), help="How many neighbors.")
    kernel: str = choice(
        "uniform", KERNELS, "Kernel", help="How much a neighbor's vote counts.", when=has_kernel
    )
    width: float = number(
        0.7,
        0.01,
        10,
        "Gaussian's width",
        stops=(0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 2),
        help="At this distance a vote has shrunk to 61%; at twice this, to 14%.",
        when=lambda s: s.part == "svm" or (has_kernel(s) and s.kernel == "gaussian"),
    )
    weight_x: float = weight("Weight across")
    weight_y: float = weight("Weight up")
    metric: str = choice("euclidean", METRICS, "Distance", when=has_ball)
    learner: str = choice("linear-svm", LOCAL_LEARNERS, "Learner", when=during("local"))
    missing: str = choice("impute", MISSING, "Treat ? as", when=during("types"))
    query_x: float = number(-0.4, -4, 4, "Query's x")
    query_y: float = number(0.3, -2, 2, "Query's y")
    bits: str = choice("010", {bits: bits for bits in BITS}, "The query's bits")
    color: str = toy_value("color", "red")
    size: str = toy_value("size", "medium")
    shape: str = toy_value("shape", "square")
    grams: str = toy_value("grams", "200")

    drafts = True
    plane_parts = ("vote", "classes", "local", "svm")
    tied_to_plane = QUERY

    def check(self) -> None:
        if max(self.weight_x, self.weight_y) < LEAST_WEIGHT:
            raise InputError(
                "With both weights at zero, every example is equally near. "
                f"Keep one at {LEAST_WEIGHT} or more."
            )
        super().check()

    def base_plane(self) -> Plane:
        """Only the part about many classes generates more than two."""
        shown = self if self.part == "classes" else self.having({"classes": 2})
        return PlaneSettings.base_plane(shown)

    @cached_property
    def plane(self) -> Plane:
        """A drawing edits the two-class examples, so it waits while the others are shown."""
        return self.base_plane() if self.part == "classes" else super().plane

    @property
    def drawn_from_scratch(self) -> bool:
        return self.part != "classes" and super().drawn_from_scratch
