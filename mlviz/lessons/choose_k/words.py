"""What the page says of each k, before and after the test set is opened."""

from collections.abc import Sequence

import numpy as np

from mlviz.data.patterns import Classes
from mlviz.frame.view import Numbers
from mlviz.lessons.choose_k.compute import KS, tied_lowest
from mlviz.lessons.choose_k.settings import Settings
from mlviz.wording import capitalized, counted, listed, percent

# By the way of tuning: who makes the choice.
TUNERS = {"set": "the tuning set", "leave-one-out": "leave-one-out"}


def setup(settings: Settings, drawn: bool) -> str:
    if not settings.test_is_open:
        return "Click a k to see its frontier. Commit to the one that you trust on new examples."
    if drawn:
        return "The test set is open, and so it is spent: for a fresh one, clear and draw anew."
    if settings.generated:
        return "The test set is open, and so it is spent: for a fresh one, take a new sample."
    return "The test set is open, and so it is spent. A new split only deals the same rows again."


def so_far(settings: Settings, k: int, numbers: Numbers) -> str:
    if len(numbers["ks"]) == 1:
        return "With so few training examples, only k = 1 can be tried. Add examples."
    place = numbers["ks"].index(k)
    training, tuning = numbers["train_error"][place], numbers["tuning_error"][place]
    judged = "when each is left out in turn" if settings.leaves_out else "of the tuning set"
    finding = (
        f"With k = {k}, k-NN gets {percent(training, 1)} of its own training examples wrong, "
        f"and {percent(tuning, 1)} {judged}."
    )
    if k == 1 and training:
        return f"{finding} Training errors come where examples of different classes share a spot."
    return finding


def verdict(settings: Settings, numbers: Numbers) -> str:
    tuner, tuned, yours = TUNERS[settings.tune_by], numbers["tuned_k"], numbers.get("chosen_k")
    error = {k: percent(e, 1) for k, e in zip(numbers["ks"], numbers["test_error"], strict=True)}
    best = tied_lowest(numbers["ks"], numbers["test_error"])
    lowest = f"the lowest is {error[best[0]]}, at {_ks(best)}"
    if yours is None:
        theirs = f"{capitalized(tuner)}'s k = {tuned} has a test error of {error[tuned]}"
        return f"{theirs}, and no k here does better." if tuned in best else f"{theirs}; {lowest}."
    whose = (
        f"Your k = {yours}" if yours == settings.chosen else f"The nearest to yours, k = {yours},"
    )
    opening = f"{whose} has a test error of {error[yours]}"
    if yours == tuned and yours in best:
        return f"{opening}: it is {tuner}'s choice too, and no k here does better."
    if yours == tuned:
        return f"{opening}; {tuner} chose it too, but {lowest}."
    theirs = f"{tuner}'s k = {tuned} has {error[tuned]}"
    if yours in best:
        return f"{opening}, and no k here does better; {theirs}."
    if tuned in best:
        return f"{opening}; {theirs}, and no k here does better."
    return f"{opening}; {theirs}; {lowest}."


def _ks(ks: Sequence[int]) -> str:
    return f"k = {listed(map(str, ks))}"


def _doomed(classes: Classes, ks: Sequence[int]) -> int | None:
    """The k at which all the others vote, if the classes are level until one is left out."""
    sizes = np.unique(classes, return_counts=True)[1]
    level = len(sizes) > 1 and sizes.min() == sizes.max()
    return ks[-1] if level and ks[-1] == len(classes) - 1 else None


def notes(settings: Settings, numbers: Numbers) -> list[str]:
    plane, ks, tests = settings.sets.plane, numbers["ks"], numbers["test_examples"]
    others = f"The tuning set has another {numbers['tuning_examples']:,}, and the test set"
    if settings.leaves_out:
        others = "Leave-one-out labels each by the rest, with no tuning set. The test set has"
    said = [
        f"The frontier is fitted on {counted(numbers['train_examples'], 'training example')}. "
        f"{others} {tests:,}.",
        *plane.notes,
    ]
    if plane.held_out and not settings.leaves_out:
        said.append("Every third of the others in each class is held out for tuning.")
    if settings.leaves_out and (k := _doomed(plane.classes, ks)):
        said.append(
            f"At k = {k} all the rest vote, and the class of the one left out is a vote short: "
            "so leave-one-out gets every example wrong."
        )
    if len(ks) < len(KS):
        said.append("k goes no higher than the number of examples that can vote.")
    if settings.chosen and settings.chosen != numbers["chosen_k"]:
        said.append(f"k = {settings.chosen} was not tried, so the nearest k stands in for it.")
    if settings.test_is_open and len(tied := tied_lowest(ks, numbers["tuning_error"])) > 1:
        tuner = TUNERS[settings.tune_by]
        said.append(f"For {tuner}, {_ks(tied)} tie, and a tie goes to the larger k.")
    return said
