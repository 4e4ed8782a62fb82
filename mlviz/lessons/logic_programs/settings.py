"""The settings of the lesson's two parts."""

from dataclasses import dataclass

from mlviz.settings import BaseSettings, choice, during, whole

PARTS = {"foil": "Learn a program", "flat": "Against a flat table"}
TARGETS = {"grandparent": "Grandparent", "ancestor": "Ancestor"}
# Of the family that both learners learn from.
GENERATIONS = 4
MOST_STEPS = 12


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("foil", PARTS, "Part")
    target: str = choice("grandparent", TARGETS, "Relation to learn", resets=("step",))
    step: int = whole(1, 0, MOST_STEPS, "Step")
    links: int = whole(
        1,
        1,
        5,
        "Longest chain with a column",
        help="The flat table gets a ready-made column for each chain of up to so many parent "
        "links.",
        when=during("flat"),
    )
    generations: int = whole(4, 3, 7, "Generations in the new family", when=during("flat"))
