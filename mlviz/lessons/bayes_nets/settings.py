"""The settings of the lesson's four parts."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from mlviz.errors import InputError
from mlviz.frame.sources import REAL, AndClassSets, dataset
from mlviz.learners.augmented_bayes import Arrow
from mlviz.lessons.bayes_nets.compute import cases
from mlviz.lessons.bayes_nets.compute.cases import FEATURES, Cases
from mlviz.lessons.bayes_nets.compute.judging import has_cycle
from mlviz.lessons.bayes_nets.compute.networks import TWO_CAUSES
from mlviz.settings import BaseSettings, choice, during, matching, text, whole

PARTS = {
    "product": "Factor by factor",
    "copies": "Copy a feature",
    "arrows": "Add arrows",
    "beliefs": "Observe and infer",
}
CLASSIFYING = during("product", "copies", "arrows")
OBSERVED = {"unknown": "Not observed", "yes": "Yes", "no": "No"}
MOST_COPIES = 10


def read_arrows(written: str) -> list[Arrow]:
    """Such as 1-3,2-5. Features go by number, from 1."""
    matching(rf"([1-{FEATURES}]-[1-{FEATURES}](,(?!$)|$))*")(written)
    arrows = sorted({(int(a) - 1, int(b) - 1) for a, b in re.findall(r"(\d)-(\d)", written)})
    if has_cycle(arrows):
        raise InputError("Those arrows go round in a loop. Leave one of them out.")
    return arrows


def written_arrows(arrows: Iterable[Arrow]) -> str:
    return ",".join(f"{tail + 1}-{head + 1}" for tail, head in sorted(arrows))


def _observed(id: str) -> str:
    return choice("unknown", OBSERVED, TWO_CAUSES.nodes[id].name, when=during("beliefs"))


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("product", PARTS, "Part")
    data: str = choice(
        "_clinic",
        AndClassSets({"_clinic": "A made-up clinic", **REAL}),
        "Data",
        when=CLASSIFYING,
        resets=("case", "copied", "arrows", "tail"),
    )
    case: int = whole(
        0, 0, cases.TEST, "Test example", help="0 is the one that it is surest is of the class."
    )
    factors: int = whole(FEATURES, 0, FEATURES, "Factors")
    copies: int = whole(3, 0, MOST_COPIES, "Copies")
    copied: str = text(
        "Feature to copy",
        f"a feature's number, from 1 to {FEATURES}",
        matching(f"[1-{FEATURES}]"),
    )
    arrows: str = text("Arrows", "pairs of features' numbers, such as 1-3,2-5", read_arrows)
    tail: int = whole(0, 0, FEATURES, "The next arrow's start", view_only=True)
    flu: str = _observed("flu")
    allergy: str = _observed("allergy")
    fever: str = _observed("fever")
    sneezing: str = _observed("sneezing")
    itching: str = _observed("itching")

    @property
    def cases(self) -> Cases:
        if self.data == "_clinic":
            return cases.clinic(self.seed)
        return cases.from_table(dataset(self), self.seed)
