"""What the parts about trees say."""

import math

from mlviz.experiments.cross_validation import FOLDS
from mlviz.frame.view import Numbers
from mlviz.lessons.overfitting.compute.mislabeled import TEST_EXAMPLES
from mlviz.lessons.overfitting.settings import Settings
from mlviz.wording import power_of_ten

# A test error this near the best counts as a good fit.
CLOSE = 0.02
SETUPS = {
    "size": "A decision tree cuts the plane into boxes, its leaves. Click a size to see that tree.",
    "penalty": "First remedy: keep a leaf only if it saves more error than it costs. Click a "
    "penalty.",
    "chi-square": "Second remedy: make a cut only if it passes a chi-square test. Click a level.",
    "cross-validation": "Third remedy: let cross-validation choose the size. Add slack, the "
    "extra error allowed, to favor small trees.",
}
HEADINGS = {
    "size": "Error at each size",
    "penalty": "Error at each penalty",
    "chi-square": "Error at each level",
    "cross-validation": "Error at each size",
}
METHODS = {
    "size": "The tree always makes the cut with the most information gain next.",
    "penalty": "The tree shown has the lowest sum of training error and penalties.",
    "chi-square": "A cut passes if so uneven a split arises by chance less often than the level.",
    "cross-validation": f"The smallest tree within the slack of the best {FOLDS}-fold error wins.",
}


def leaves(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count} leaves"


def points(share: float) -> str:
    return "1 point" if share == 0.01 else f"{100 * share:.3g} points"


def level(value: float) -> str:
    power = round(math.log10(value)) if value else 0
    is_tiny_power = power <= -3 and value == float(f"1e{power}")
    return power_of_ten(power) if is_tiny_power else f"{value:.3g}"


def examples(settings: Settings) -> str:
    wrong = f"{100 * settings.noise:.3g}% of the labels" if settings.noise else "None of the labels"
    return f"{wrong} are wrong, here and in the {TEST_EXAMPLES:,} test examples."


def verdict(numbers: Numbers) -> str:
    size, error = numbers["leaves"], numbers["test_error"]
    best, lowest = numbers["best_leaves"], numbers["best_test_error"]
    errors = f"{numbers['train_error']:.1%} training error and {error:.1%} test error"
    if error <= lowest + CLOSE:
        rank = "the lowest here" if error == lowest else f"close to the lowest, {lowest:.1%}"
        return f"With {leaves(size)}, the tree has {errors}: {rank}."
    fault = "overfits" if size > best else "underfits" if size < best else "keeps the wrong cuts"
    better = f"With {best}, the test error is {lowest:.1%}."
    return f"With {leaves(size)}, the tree {fault}: {errors}. {better}"
