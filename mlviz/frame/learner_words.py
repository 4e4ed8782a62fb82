"""How lessons offer learners, and speak of them."""

from mlviz.learners.registry import LEARNER_NAMES
from mlviz.wording import counted

IN_A_SENTENCE = LEARNER_NAMES | {
    "svm": "the SVM",
    "naive-bayes": "naive Bayes",
    "tree": "the tree",
    "forest": "the forest",
    "logistic": "logistic regression",
    "neural-net": "the neural net",
    "majority": "the majority class",
}


def learners_except(*ids: str) -> dict[str, str]:
    return {id: name for id, name in LEARNER_NAMES.items() if id not in ids}


def k_notes(k: int, examples: int) -> list[str]:
    """For a k-NN that has fewer examples than it wants neighbors."""
    limited = k > examples > 0
    return [f"k is limited to the {counted(examples, 'training example')}."] if limited else []
