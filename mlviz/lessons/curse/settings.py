"""The lesson's settings, and the constants that its parts share."""

from dataclasses import dataclass

import numpy as np

from mlviz.settings import BaseSettings, choice, whole

PARTS = {
    "shell": "The Gaussian shell",
    "orange": "The orange's skin",
    "ball": "The ball in the cube",
    "faces": "Closer to a face",
    "distances": "Nearest and farthest",
    "grid": "Ties on a grid",
    "coverage": "What the data covers",
}
MOST = 1000
# The stops of the play button: every d up to 10, then about evenly spaced on a log axis.
STEPS = (*range(1, 11), 12, 14, 17, 20, 23, 26, 30, 35, 40, 45, 50, 60, 70, 85, 100)
STEPS += (120, 140, 170, 200, 250, 300, 350, 400, 500, 600, 700, 850, MOST)
EVERY_D = np.arange(1, MOST + 1)
SKIN = 0.05


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("shell", PARTS, "Part")
    d: int = whole(20, 1, MOST, "Dimensions", STEPS, help="How many features an example has.")
