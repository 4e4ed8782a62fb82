"""The settings of the lesson's four parts."""

from dataclasses import dataclass

from mlviz.lessons.concepts.compute.ovals import TALLEST, WIDEST
from mlviz.lessons.concepts.compute.shapes import HAS, SHAPES
from mlviz.settings import BaseSettings, choice, during, number, several, whole

PARTS = {
    "build": "Build a concept",
    "region": "Fit a region to examples",
    "guess": "Guess a hidden concept",
    "forms": "Write it four ways",
}
JOINS = {"and": "AND", "or": "OR", "one": "Exactly one", "and-or": "(A AND B) OR C"}
MOST_CONDITIONS = 3
SHAPE_IDS = {"-".join(shape): " ".join(shape) for shape in SHAPES}


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("build", PARTS, "Part")
    conditions: tuple[str, ...] = several(
        ("blue", "large"),
        {value: value for value in HAS},
        "Conditions",
        most=MOST_CONDITIONS,
        help="A, B and C, in this order.",
        when=during("forms"),
    )
    join: str = choice("and", JOINS, "Joined by", when=during("forms"))

    tall_width: float = number(3, 0, WIDEST, "Tall ovals are narrower than")
    tall_height: float = number(8, 0, TALLEST, "Tall ovals are higher than")
    flat_width: float = number(15, 0, WIDEST, "Flat ovals are wider than")
    flat_height: float = number(6.7, 0, TALLEST, "Flat ovals are lower than")

    hidden: str = choice(
        "and",
        {"and": "A AND B", "or": "A OR B"},
        "The hidden concept is",
        when=during("guess"),
        resets=("step", "answer"),
    )
    step: int = whole(3, 0, len(SHAPES), "Examples seen", view_only=True, resets=("answer",))
    answer: str = choice(
        "none",
        {"none": "Not yet", "yes": "It belongs", "no": "It does not"},
        "Your label",
        view_only=True,
    )

    n: int = whole(
        30, 2, len(SHAPES), "Training examples", (4, 8, 12, 18, 24, 30, 36), when=during("forms")
    )
    shape: str = choice("large-solid-blue-circle", SHAPE_IDS, "Shape to trace", view_only=True)

    @property
    def joins(self) -> list[str]:
        """Those that there are enough conditions for. Without C, "and-or" acts as "and"."""
        return [id for id in JOINS if id != "and-or" or len(self.conditions) == MOST_CONDITIONS]
