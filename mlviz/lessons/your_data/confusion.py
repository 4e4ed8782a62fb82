"""A learner's confusion matrix, with each class's recall."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from mlviz.figures.scene import Table
from mlviz.lessons.your_data.draw import MOST_CLASSES
from mlviz.wording import percent, shortened

# Past so many letters in all, the columns go by the numbers of their rows.
HEAD_LETTERS = 60


def confusion_table(learner: str, names: Sequence[str], counts: list[list[int]]) -> Table:
    totals = np.sum(counts, axis=1)
    shown = np.sort(np.argsort(-totals, kind="stable")[:MOST_CLASSES]).tolist()
    heads = labels = [shortened(names[c]) for c in shown]
    if sum(map(len, labels)) > HEAD_LETTERS:
        heads = [f"({place})" for place in range(1, len(shown) + 1)]
        labels = [f"{label} {head}" for label, head in zip(labels, heads, strict=True)]
    rows = [
        [label, *(f"{counts[c][said]:,}" for said in shown), percent(counts[c][c] / totals[c])]
        for label, c in zip(labels, shown, strict=True)
    ]
    which = f", the {len(shown)} commonest classes" if len(shown) < len(names) else ""
    cells = pd.DataFrame(rows, columns=["Truly ↓ said →", *heads, "Recall"])
    return Table(f"{learner}: confusion matrix{which}", cells, is_matrix=True)
