"""Six learners cross-validated on the bundled testbeds, ahead of time.

`python -m mlviz.lessons.testbeds.compute` regenerates the stored folds.
"""

from functools import cache
from pathlib import Path

import pandas as pd

from mlviz.data.bundled import bundled
from mlviz.experiments.cross_validation import Score, Scores, cross_validate

LEARNERS = ("majority", "1-nn", "5-nn", "tree", "naive-bayes", "neural-net")

STORED_PATH = Path(__file__).with_suffix(".csv")
STORED_SETS = ("wisconsin", "heart", "tumor", "voting", "penguins")
STORED_SEED = 0
STORED_REPEATS = 5


@cache
def stored_scores() -> Scores:
    """One shared copy: do not change it."""
    scores: Scores = {name: {} for name in STORED_SETS}
    for (name, id), rows in pd.read_csv(STORED_PATH).groupby(["set", "learner"], sort=False):
        right, tested = (rows[c].str.split(expand=True).to_numpy(int) for c in ("right", "tested"))
        scores[name][id] = Score(right, tested)
    return scores


def regenerate() -> None:
    """A line for each repeat, with the counts of its folds."""
    sets = {name: bundled(name) for name in STORED_SETS}
    rows = [
        (name, id, repeat, *(" ".join(map(str, c[repeat])) for c in (score.right, score.tested)))
        for name, scores in cross_validate(sets, LEARNERS, STORED_REPEATS, STORED_SEED).items()
        for id, score in scores.items()
        for repeat in range(STORED_REPEATS)
    ]
    table = pd.DataFrame(rows, columns=["set", "learner", "repeat", "right", "tested"])
    table.to_csv(STORED_PATH, index=False, lineterminator="\n")
    print(f"Wrote {len(rows)} repeats to {STORED_PATH}")


if __name__ == "__main__":
    regenerate()
