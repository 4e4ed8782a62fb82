"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.frame import sources
from mlviz.frame.learner_words import learners_except
from mlviz.settings import BaseSettings, choice, flag, several, whole

# The majority class is always there, as the line to beat.
LEARNERS = learners_except("majority")


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice("penguins", sources.AndClassSets(sources.REAL), "Data")
    learners: tuple[str, ...] = several(
        ("naive-bayes", "tree", "1-nn", "5-nn"), LEARNERS, "Learners"
    )
    shuffle: bool = flag(
        False,
        "Shuffle the classes",
        help="Deals the classes out to the rows at random, which leaves nothing to learn.",
    )
    repeats: int = whole(
        1, 1, 5, "Repeats", help="Each repeat deals the rows into new folds, and tests them again."
    )
