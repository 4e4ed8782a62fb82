"""What the parts of the lesson share."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from mlviz.figures.scene import Key, Panel
from mlviz.wording import scientific

MOST = 1000
# The stops of the play button: every d up to 10, then about evenly spaced on a log axis.
STEPS = (*range(1, 11), 12, 14, 17, 20, 23, 26, 30, 35, 40, 45, 50, 60, 70, 85, 100)
STEPS += (120, 140, 170, 200, 250, 300, 350, 400, 500, 600, 700, 850, MOST)
EVERY_D = np.arange(1, MOST + 1)
SKIN = 0.05


@dataclass(frozen=True)
class Screen:
    setup: str
    panels: Sequence[Panel]
    legend: Sequence[Key]
    finding: str
    # What the flat picture keeps exact.
    note: str


def dimensions(d: int) -> str:
    return "1 dimension" if d == 1 else f"{d:,} dimensions"


def share_text(log10: float) -> str:
    """A share, given as a logarithm because it may be far too small for a float."""
    if log10 >= -4:
        return f"{float(f'{100 * 10**log10:.2g}'):g}%"
    return scientific(log10)
