"""The settings of the lesson's four parts."""

from dataclasses import dataclass

from mlviz.lessons.sequences.compute.trials import TEST
from mlviz.settings import BaseSettings, choice, number, whole

PARTS = {
    "labels": "Label a sequence",
    "viterbi": "Viterbi's lattice",
    "gain": "Dependence and gain",
    "split": "A shuffled split",
}
DEPENDENCES = (0, 0.2, 0.4, 0.6, 0.7, 0.8, 0.9, 0.95)
# The lattice has so many positions. Its last step traces the best path back.
POSITIONS = 7


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("labels", PARTS, "Part")
    dependence: float = number(
        0.9,
        0,
        DEPENDENCES[-1],
        "Dependence",
        stops=DEPENDENCES,
        help="The chance that a label is copied from the one before. Otherwise a coin decides.",
    )
    noise: float = number(1.2, 0.2, 3, "Noise", 0.2, help="How far each reading is jostled.")
    sequence: int = whole(1, 1, TEST, "Test sequence")
    step: int = whole(3, 1, POSITIONS + 1, "Step")
