"""The lesson's settings, and the examples that they pick."""

from collections.abc import Callable
from dataclasses import dataclass

from mlviz.data.plane import Plane
from mlviz.frame.plane_settings import PlaneSettings, noise_setting, size_setting
from mlviz.lessons.components.compute.mixes import EVALUATIONS, OPTIMIZERS, REPRESENTATIONS, Mix
from mlviz.lessons.components.compute.table import ENTRIES, KNOWN
from mlviz.settings import choice, fixed, number, whole

PARTS = {"map": "The map", "mix": "Mix your own"}
# A quadratic program has a variable for each example, and its time grows as their cube.
MOST_EXAMPLES, MOST_ROWS = 200, 120
# Past the last step of any search, so that a finished one stays finished as the examples change.
END = 999
RESTART = ("step",)
RATES = (0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5, 2, 3, 10)


def using(id: str) -> Callable[["Settings"], bool]:
    return lambda s: s.on_plane and id in s.mix


@dataclass(frozen=True, kw_only=True)
class Settings(PlaneSettings):
    part: str = choice("map", PARTS, "Part")
    learner: str = choice(
        "logistic",
        {id: known.name for id, known in KNOWN.items()},
        "Learner",
        resets=("entry",),
    )
    entry: str = choice(
        "none", {"none": "None"} | {id: e.name for id, e in ENTRIES.items()}, "Entry"
    )
    representation: str = choice("hyperplane", REPRESENTATIONS, "Representation", resets=RESTART)
    evaluation: str = choice("likelihood", EVALUATIONS, "Evaluation", resets=RESTART)
    optimizer: str = choice("gradient-descent", OPTIMIZERS, "Optimizer", resets=RESTART)
    rate: float = number(1, RATES[0], RATES[-1], "Step size", stops=RATES)
    cost: float = number(5, 0.1, 10, "Price of a miss", stops=(0.1, 0.2, 0.5, 1, 2, 5, 10))
    units: int = whole(4, 1, 8, "Hidden units", when=using("network"))
    width: int = whole(5, 1, 50, "Width", (1, 2, 3, 5, 10, 20, 50))
    thresholds: int = whole(
        12,
        1,
        32,
        "Thresholds",
        (2, 4, 8, 12, 16, 32),
        help="At how many places a rule may cut each feature.",
        when=using("rules"),
    )
    n: int = size_setting(80, (10, 20, 40, 80, 160))
    noise: float = noise_setting(0.3)
    classes: int = fixed(2)
    step: int = whole(END, 0, END, "Step", view_only=True)

    plane_parts = ("mix",)
    tied_to_plane = RESTART
    most_examples = MOST_EXAMPLES

    @property
    def mix(self) -> Mix:
        return Mix(self.representation, self.evaluation, self.optimizer)

    def base_plane(self) -> Plane:
        plane = super().base_plane()
        return plane if self.generated else plane.two_classes().at_most(MOST_ROWS, self.seed)
