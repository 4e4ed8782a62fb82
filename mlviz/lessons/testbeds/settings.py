"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.frame import sources
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.testbeds.compute import (
    LEARNERS,
    STORED_SETS,
)
from mlviz.settings import BaseSettings, choice, several

TESTBEDS = ("wisconsin", "heart", "tumor")
NAMES = {id: LEARNER_NAMES[id] for id in LEARNERS} | {"majority": "Default"}
ALWAYS = ("majority", "1-nn")
RIVALS = {id: name for id, name in NAMES.items() if id not in ALWAYS}
NONE = "none"
FURTHER = {NONE: "None"} | {
    id: sources.REAL[id] for id in (*STORED_SETS, sources.OWN) if id not in TESTBEDS
}


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice(NONE, FURTHER, "One more data set")
    learners: tuple[str, ...] = several(tuple(RIVALS), RIVALS, "Rivals of 1-NN", most=len(RIVALS))

    @property
    def compared(self) -> list[str]:
        return [id for id in LEARNERS if id in (*ALWAYS, *self.learners)]
