"""What several parts say: of a score on pure noise, and of a learner that was held back."""

from mlviz.frame.learner_words import IN_A_SENTENCE, k_notes, unsettled_note
from mlviz.frame.view import Numbers
from mlviz.lessons.generalization.compute.contamination import CHANCE
from mlviz.wording import as_shown, percent


def _digits(accuracy: float) -> int:
    return int(accuracy != CHANCE and as_shown(accuracy) == CHANCE)


def score(accuracy: float) -> str:
    """Never rounds to 50% what is above or below it."""
    return percent(accuracy, _digits(accuracy))


def _gain(accuracy: float) -> float:
    return round(as_shown(accuracy, _digits(accuracy)) - CHANCE, 6)


def gain_vanished(numbers: Numbers) -> bool:
    """Whether the test set beat chance, and the sealed set kept at most half of that gain."""
    gain = _gain(numbers["test_accuracy"])
    return gain > 0 and _gain(numbers["sealed_accuracy"]) <= gain / 2


def sealed_verdict(test_says: str, sealed_says: str, numbers: Numbers) -> str:
    """On pure noise any gain over chance is luck, whether or not the sealed set shows that."""
    if _gain(numbers["test_accuracy"]) <= 0:
        return f"{test_says}, and {sealed_says}: there was no gain to lose."
    if gain_vanished(numbers):
        return f"{test_says}, but {sealed_says}: the gain was luck."
    return f"{test_says}, and {sealed_says}. On pure noise, anything above 50% is luck."


def unsettled_notes(learner: str, unsettled: int, fits: int) -> list[str]:
    when = f"in {unsettled} of its {fits} fits" if unsettled < fits else ""
    return [unsettled_note(IN_A_SENTENCE[learner], when)] if unsettled else []


def neighbor_notes(learner: str, examples: int) -> list[str]:
    return k_notes(5, examples) if learner == "5-nn" else []
