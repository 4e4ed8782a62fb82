"""The lesson's settings."""

from dataclasses import dataclass

from mlviz.frame import turning
from mlviz.lessons.manifolds.compute.images import COUNT, PIXELS
from mlviz.lessons.manifolds.compute.swiss_roll import EXAMPLES
from mlviz.settings import BaseSettings, choice, number, whole

PARTS = {
    "images": "Digits and random images",
    "distances": "Who is near?",
    "dimension": "The effective dimension",
    "roll": "Unroll a manifold",
}
NEIGHBORS = (2, 3, 4, 5, 7, 10, 15, 20, 25)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("images", PARTS, "Part")
    example: int = whole(14, 0, COUNT - 1, "Picked image")
    components: int = whole(21, 1, PIXELS, "Principal components")
    k: int = whole(
        7, 2, NEIGHBORS[-1], "k", NEIGHBORS, help="Each example is linked to its k nearest."
    )
    end: int = whole(330, 0, EXAMPLES - 1, "Where the path ends")
    unroll: float = number(
        0, 0, 1, "Unroll", step=0.05, view_only=True, help="Move the examples onto the flat map."
    )
    turn: float = turning.turn(342)
    tilt: float = turning.tilt(10)

    drafts = True
