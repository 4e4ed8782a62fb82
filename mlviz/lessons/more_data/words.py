"""Phrases that the lesson's parts share."""

from mlviz.lessons.more_data.compute.data_supply import NAMES

IN_A_SENTENCE = NAMES | {
    "tuned-svm": "the tuned SVM",
    "svm": "the SVM",
    "tree": "the tree",
    "forest": "the forest",
    "neural-net": "the neural net",
    "naive-bayes": "naive Bayes",
    "logistic": "logistic regression",
}


def opening(id: str) -> str:
    """A learner's name at the start of a sentence."""
    return IN_A_SENTENCE[id][0].upper() + IN_A_SENTENCE[id][1:]
