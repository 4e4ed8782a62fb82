"""What the page says of each step, and of the finished tree."""

from collections.abc import Sequence

import numpy as np

from mlviz.frame.view import Numbers
from mlviz.learners.columns import Matrix
from mlviz.learners.trees.learn_dt import Node, Step, leaders
from mlviz.lessons.grow_a_tree.draw.split_gains import bits
from mlviz.lessons.grow_a_tree.experiment import Result, own_choice
from mlviz.wording import counted, listed

RECIPE = (
    "If they share one class, make a leaf of that class.",
    "Otherwise, work out each feature's information gain.",
    "If none gains, make a leaf of the commonest class.",
    "Otherwise, ask about the feature that gains most.",
    "Split the examples by their answer, no or yes.",
    "Grow a tree from each side, in this same way.",
)
SCORING = (
    "Four yes-or-no features have 16 combinations. "
    "A grown tree is scored on the true class of each, whether it saw that one or not."
)
LINES = {"pure": 0, "weigh": 1, "stuck": 2, "choose": 3, "split": 4, "enter": 5}
CAPTIONS = {
    "pure": "One class: a leaf",
    "weigh": "Weigh the features",
    "stuck": "No gain: a leaf",
    "choose": "Choose a question",
    "split": "Split the examples",
}


def line_of(step: Step) -> int | None:
    """Nothing calls the root, so its arrival has no line."""
    return LINES[step.action] if step.path or step.action != "enter" else None


def caption(step: Step) -> str:
    if step.action != "enter":
        return CAPTIONS[step.action]
    return f"Grow the {('no', 'yes')[step.path[-1]]} side" if step.path else "Start at the root"


def leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")


def told(step: Step, node: Node, result: Result) -> str:
    names, class_names = result.table.features, result.table.class_names
    counts = np.bincount(result.y[step.rows], minlength=2)
    mix = " and ".join(f"{n} {name}" for n, name in zip(counts, class_names, strict=True) if n)
    commonest = class_names[counts.argmax()]
    match step.action:
        case "enter":
            examples = counted(len(step.rows), "example")
            return f"This node has {examples}: {mix}. Is there just one class?"
        case "pure":
            return f"Every example here has the class “{commonest}”, so this is a leaf."
        case "weigh" if (result.X[step.rows] == result.X[step.rows[0]]).all():
            return f"With {mix}, the classes are mixed, but no feature tells these examples apart."
        case "weigh":
            return f"With {mix}, the classes are mixed. Which split sorts them best?"
        case "stuck":
            tie = ", the first of two tied classes" if counts[0] == counts[1] else ""
            return f"No feature gains anything, so this is a leaf that says “{commonest}”{tie}."
        case "choose":
            return _choice(step, node, result)
    yes = result.X[step.rows, node.feature].sum()
    return f"Asking “{names[node.feature]}?” sends {len(step.rows) - yes} to no and {yes} to yes."


def _choice(step: Step, node: Node, result: Result) -> str:
    assert step.gains is not None
    names, own = result.table.features, own_choice(step.gains)
    if own == node.feature:
        return f"Here, {_lead(names, step.gains)}"
    chose, gains = f"You chose “{names[node.feature]}”, which", bits(step.gains)
    if own is None:
        return f"{chose} gains nothing. LearnDT would have stopped here."
    if node.feature in leaders(step.gains):
        return (
            f"{chose} ties for the most gain: {gains[own]} bits. "
            f"LearnDT would take the first in the tie, “{names[own]}”."
        )
    gain = f"{gains[node.feature]} bits" if step.gains[node.feature] else "nothing"
    return f"{chose} gains {gain}. LearnDT would take “{names[own]}”, with {gains[own]} bits."


def _lead(names: Sequence[str], gains: Matrix) -> str:
    best = leaders(gains)
    questions, gain = listed(f"“{names[j]}?”" for j in best), bits(gains)[best[0]]
    if len(best) == 1:
        return f"{questions} gains most: {gain} bits."
    return f"{questions} tie for the most gain: {gain} bits. LearnDT takes the first."


def outcome(numbers: Numbers) -> str:
    alone = numbers["alone"]
    right = f"{numbers['combinations_right']} of the {numbers['combinations']} combinations right"
    tree = f"has {leaves(numbers['leaves'])} and gets {right}"
    if numbers["splits_chosen"]:
        return (
            f"Your tree {tree}. "
            f"LearnDT's own has {leaves(alone['leaves'])} and gets {alone['combinations_right']}."
        )
    if numbers["root"]:
        gains = numbers["gains"]
        return f"At the root, {_lead(list(gains), np.array([*gains.values()]))} The tree {tree}."
    why = "The examples share one class" if numbers["examples"] > 1 else "There is only one example"
    if numbers["train_accuracy"] < 1:
        why = "No feature gains anything alone"
    return f"{why}, so LearnDT stops at the root and gets {right}."


def notes(numbers: Numbers) -> list[str]:
    flipped = numbers["flipped"]
    verb = "was" if flipped == 1 else "were"
    note = f"Of the {numbers['examples']} examples, {flipped} {verb} given the wrong class."
    return [note, SCORING] if flipped else [SCORING]
