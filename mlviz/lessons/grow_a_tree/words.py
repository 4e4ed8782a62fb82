"""What the page says of each step, and of the finished tree."""

import numpy as np

from mlviz.frame.view import Numbers
from mlviz.learners.trees.learn_dt import Node, Step
from mlviz.lessons.grow_a_tree.draw.split_gains import bits
from mlviz.lessons.grow_a_tree.experiment import Result, own_choice
from mlviz.wording import counted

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
            return f"The examples here are {mix}. Is there just one class?"
        case "pure":
            return f"Every example here has the class “{commonest}”, so this is a leaf."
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
    name, gain = names[node.feature], bits(step.gains[node.feature])
    if own is None:
        return f"You chose “{name}”, which gains nothing. LearnDT would have stopped here."
    if own != node.feature:
        rival = f"“{names[own]}”, with {bits(step.gains[own])}"
        return f"You chose “{name}”, which gains {gain} bits. LearnDT would take {rival}."
    tied = np.isclose(step.gains, step.gains[own], rtol=1e-9, atol=0).sum() > 1
    tie = " In a tie, the first feature wins." if tied else ""
    return f"Asking “{name}?” gains most: {gain} bits.{tie}"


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
        gain = bits(numbers["gains"][numbers["root"]])
        return f"At the root, “{numbers['root']}?” gains most: {gain} bits. The tree {tree}."
    why = "The examples share one class"
    if numbers["train_accuracy"] < 1:
        why = "No feature gains anything alone"
    return f"{why}, so LearnDT stops at the root and gets {right}."
