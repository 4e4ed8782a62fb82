"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.frame import sources
from mlviz.learners.own.roster import AndOwn
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.testbeds.compute import (
    LEARNERS,
    STORED_SETS,
)
from mlviz.settings import BaseSettings, choice, several

TESTBEDS = ("wisconsin", "heart", "tumor")
NAMES = AndOwn({id: LEARNER_NAMES[id] for id in LEARNERS} | {"majority": "Default"})
ALWAYS = ("majority", "1-nn")
RIVALS = {id: NAMES[id] for id in LEARNERS if id not in ALWAYS}
NONE = "none"
FURTHER = {NONE: "None"} | {
    id: sources.REAL[id] for id in (*STORED_SETS, sources.OWN) if id not in TESTBEDS
}


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice(NONE, sources.AndClassSets(FURTHER), "One more data set")
    learners: tuple[str, ...] = several(tuple(RIVALS), AndOwn(RIVALS), "Rivals of 1-NN", least=0)

    @property
    def compared(self) -> list[str]:
        return [*(id for id in LEARNERS if id in (*ALWAYS, *self.learners)), *self.own]

    @property
    def own(self) -> list[str]:
        """The user's own rivals, for which no folds are stored."""
        return [id for id in self.learners if id not in LEARNERS]
