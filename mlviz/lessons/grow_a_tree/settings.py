"""The lesson's settings, and how a link holds the splits that a student chose."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from mlviz.data.truth_tables import TRUTH_TABLES
from mlviz.frame.plane_settings import flipped_setting
from mlviz.learners.trees.learn_dt import Path
from mlviz.settings import BaseSettings, choice, text, whole

DATA = {id: table.name for id, table in TRUTH_TABLES.items()}
SAMPLES = {"random": "A random sample", "full": "Each combination once"}
MOST_EXAMPLES = 48
# Past the last step of any tree, so that a finished one stays finished when a split changes.
END = 999
ANSWERS = "ny"
REGROWN = ("splits", "step")


def read_splits(value: str) -> dict[Path, int]:
    """3,ny1 asks the third feature at the root, and the first after a no and then a yes."""
    tokens = value.split(",") if value else []
    if not all(re.fullmatch("[ny]{0,3}[1-4]", token) for token in tokens):
        raise ValueError
    return {tuple(map(ANSWERS.index, token[:-1])): int(token[-1]) - 1 for token in tokens}


def write_splits(choices: Mapping[Path, int]) -> str:
    tokens = (
        "".join(ANSWERS[side] for side in path) + str(feature + 1)
        for path, feature in sorted(choices.items())
    )
    return ",".join(tokens)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice("spam", DATA, "Concept", resets=REGROWN)
    sample: str = choice(
        "random",
        SAMPLES,
        "Training set",
        help="Four yes-or-no features have 16 combinations.",
        resets=REGROWN,
    )
    n: int = whole(
        24,
        1,
        MOST_EXAMPLES,
        "Examples",
        (4, 8, 12, 16, 24, 32, MOST_EXAMPLES),
        when=lambda settings: settings.sample == "random",
        resets=REGROWN,
    )
    flipped: float = flipped_setting(0.0, resets=REGROWN)
    splits: str = text(
        "Your splits",
        "answers (n or y) and then a feature from 1 to 4, joined by commas, as in 3,ny1",
        read_splits,
    )
    step: int = whole(END, 0, END, "Step", view_only=True)
