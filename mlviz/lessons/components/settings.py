"""The lesson's settings, and the examples that they pick."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.frame import sources
from mlviz.lessons.components.compute.component_mixes import (
    EVALUATIONS,
    OPTIMIZERS,
    REPRESENTATIONS,
    Mix,
)
from mlviz.lessons.components.table import ENTRIES, KNOWN
from mlviz.settings import BaseSettings, choice, number, whole

PARTS = {"map": "The map", "mix": "Mix your own"}
# A quadratic program has a variable for each example, and its time grows as their cube.
MOST_EXAMPLES, MOST_ROWS = 200, 120
# Past the last step of any search, so that a finished one stays finished as the examples change.
END = 999
RESTART = ("step",)


def mixing(s: "Settings") -> bool:
    return s.part == "mix"


def generated(s: "Settings") -> bool:
    return mixing(s) and sources.is_generated(s)


def using(id: str) -> Callable[["Settings"], bool]:
    return lambda s: mixing(s) and id in s.mix


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    classes: ClassVar[int] = 2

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
    rate: float = number(
        1,
        0.01,
        10,
        "Step size",
        stops=(0.01, 0.03, 0.1, 0.3, 0.5, 1, 1.5, 2, 3, 10),
    )
    cost: float = number(
        5,
        0.1,
        10,
        "Price of a miss",
        stops=(0.1, 0.2, 0.5, 1, 2, 5, 10),
    )
    units: int = whole(4, 1, 8, "Hidden units", when=using("network"))
    width: int = whole(
        5,
        1,
        50,
        "Width",
        (1, 2, 3, 5, 10, 20, 50),
    )
    thresholds: int = whole(
        12,
        1,
        32,
        "Thresholds",
        (2, 4, 8, 12, 16, 32),
        help="At how many places a rule may cut each feature.",
        when=using("rules"),
    )
    data: str = choice(
        "moons",
        sources.GENERATED | sources.REAL,
        "Data",
        when=mixing,
        resets=("x", "y", "points", "step"),
    )
    n: int = whole(80, 1, 160, "Examples", (10, 20, 40, 80, 160), when=generated)
    noise: float = number(
        0.3, 0, 1, "Noise", 0.05, help="How far each example is jostled.", when=generated
    )
    x: str = sources.feature("Across", when=mixing, resets=("points",))
    y: str = sources.feature("Up", when=mixing, resets=("points",))
    step: int = whole(END, 0, END, "Step", view_only=True)
    points: str = sources.drawing()

    @property
    def mix(self) -> Mix:
        return Mix(self.representation, self.evaluation, self.optimizer)

    def check(self) -> None:
        if mixing(self) and len(base_plane(self).edited(self.points).points) > MOST_EXAMPLES:
            raise InputError(f"A mix takes at most {MOST_EXAMPLES} examples. Erase some first.")


def base_plane(settings: Settings) -> Plane:
    """The plane before any drawing, cut down to two classes and to few enough examples."""
    plane = sources.base_plane(settings)
    if len(plane.class_names) > 2:
        common = np.bincount(plane.classes).argmax()
        name = plane.class_names[common]
        plane = replace(
            plane,
            classes=(plane.classes == common).astype(np.intp),
            test_classes=(plane.test_classes == common).astype(np.intp),
            class_names=(f"not {name}", name),
            notes=(*plane.notes, f"A mix tells two classes apart: here, {name} from the rest."),
        )
    if not sources.is_generated(settings) and len(plane.points) > MOST_ROWS:
        rows = np.random.default_rng(settings.seed).permutation(len(plane.points))[:MOST_ROWS]
        note = f"Trained on a random {MOST_ROWS} of {len(plane.points):,} training examples."
        plane = replace(
            plane,
            points=plane.points[rows],
            classes=plane.classes[rows],
            notes=(*plane.notes, note),
        )
    return plane
