"""How lessons offer learners, and speak of them."""

from collections.abc import Iterable

from mlviz.geometry.lattice import CoarseRegions, Regions
from mlviz.learners.own.roster import AndOwn
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.wording import capitalized, counted

IN_A_SENTENCE = LEARNER_NAMES | {
    "svm": "the SVM",
    "linear-svm": "the linear SVM",
    "naive-bayes": "naive Bayes",
    "tree": "the tree",
    "forest": "the forest",
    "bagging": "bagging",
    "boosting": "boosting",
    "stacking": "stacking",
    "c45-tree": "the C4.5 tree",
    "logistic": "logistic regression",
    "perceptron": "the perceptron",
    "neural-net": "the neural net",
    "majority": "the majority class",
}


def learners_except(*ids: str) -> AndOwn:
    return AndOwn({id: name for id, name in LEARNER_NAMES.built_in.items() if id not in ids})


def coarse_notes(name: str, drawn: Iterable[Regions]) -> list[str]:
    """For a user's learner that was too slow for the usual grid, in any of these pictures."""
    grids = [shapes.cells for shapes in drawn if isinstance(shapes, CoarseRegions)]
    if not grids:
        return []
    cells = min(grids)
    return [
        f"{capitalized(name)} is slow, so its picture is coarser: it is traced on a {cells} by "
        f"{cells} grid, and may miss small regions."
    ]


def unsettled_note(name: str, when: str = "") -> str:
    """For a learner that its budget stopped. `when` says in which fits, if not in all."""
    return f"{capitalized(name)} used up its steps before it settled{when and ', ' + when}."


def k_notes(k: int, examples: int) -> list[str]:
    """For a k-NN that has fewer examples than it wants neighbors."""
    limited = k > examples > 0
    return [f"k is limited to the {counted(examples, 'training example')}."] if limited else []
