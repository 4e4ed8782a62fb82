"""Phrases that the lesson's parts share."""

from mlviz.frame import learner_words
from mlviz.wording import capitalized

IN_A_SENTENCE = learner_words.IN_A_SENTENCE | {"tuned-svm": "the tuned SVM"}
LUCKY = "A learner that beats the true frontier was lucky in these test examples."


def opening(id: str) -> str:
    """A learner's name at the start of a sentence."""
    return capitalized(IN_A_SENTENCE[id])
