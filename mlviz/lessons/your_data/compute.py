"""Whether a learner's lead over the default accuracy is more than luck."""

from collections.abc import Mapping

from scipy.special import betainc

from mlviz.experiments.cross_validation import Score
from mlviz.wording import as_shown

MOST_LUCK = 0.05
RARE_BELOW = 3


def digits_beside(default: float) -> int:
    """Whole percents would hide all that there is to gain on a table of nearly one class."""
    return int(0.95 < default < 1)


def luck(accuracy: float, default: float, rows: int, learners: int) -> float:
    """About the most that the chance can be that one of `learners` does this well by guessing.

    No guess is right more often than the default's, which gives a binomial tail, and each learner
    is one more try. Two rows that are each other's nearest neighbors are right or wrong together,
    so a pair of rows counts as one guess.
    """
    if not accuracy:
        return 1.0
    guesses = rows / 2
    tail = betainc(accuracy * guesses, (1 - accuracy) * guesses + 1, default)
    return min(learners * float(tail), 1.0)


def clear_winners(
    scores: Mapping[str, Score], chances: Mapping[str, float], default: float
) -> list[str]:
    """Those whose whole interval is above the default, and whose luck is too rare to credit."""
    digits = digits_beside(default)
    return [
        id
        for id, score in scores.items()
        if as_shown(score.interval[0], digits) > as_shown(default, digits)
        and chances[id] <= MOST_LUCK
    ]


def rare_class(counts: Mapping[str, int]) -> str | None:
    """The commonest of the classes that have under a third as many rows as the commonest of all."""
    rare = [name for name, count in counts.items() if RARE_BELOW * count < max(counts.values())]
    return max(rare, key=counts.__getitem__, default=None)
