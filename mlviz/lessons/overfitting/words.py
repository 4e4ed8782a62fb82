"""The verdicts on a pruned tree, on a run of choices and on beam search."""

from mlviz.frame.view import Numbers
from mlviz.lessons.overfitting.settings import PARTS
from mlviz.wording import as_shown, counted, percent

# A test error this near the lowest counts as a good fit.
CLOSE = 0.02
# A smaller gap between the searches is reported as no difference.
SAME = 0.005
# With this share of a constant answer's error, a learner's bias is an accident.
GUESSING = 0.9
PURE_NOISE = "On pure noise, nothing can expect to beat 50%."


def leaves(count: int) -> str:
    return counted(count, "leaf", "leaves")


def gap(error: float, other: float) -> float:
    """As a reader would work it out from the page."""
    return round(as_shown(error, 1) - as_shown(other, 1), 6)


def _clearly_above(error: float, other: float, numbers: Numbers) -> bool:
    """In a small test set, one example is worth several points, and proves nothing."""
    return gap(error, other) > CLOSE and round((error - other) * numbers["test_examples"]) > 1


def falls_short(numbers: Numbers) -> bool:
    """Whether a remedy, at every strength, does clearly worse than the best size."""
    return _clearly_above(min(numbers["test_errors"]), numbers["best_test_error"], numbers)


def _errors(numbers: Numbers) -> str:
    training, test = percent(numbers["train_error"], 1), percent(numbers["test_error"], 1)
    return f"{training} training error and {test} test error"


def noise_verdict(numbers: Numbers) -> str:
    """On pure noise, no tree is too small, and the lowest test error is only the luckiest."""
    return f"With {leaves(numbers['leaves'])}, the tree has {_errors(numbers)}. {PURE_NOISE}"


def tree_verdict(numbers: Numbers, places: list[str]) -> str:
    """`places` says where each column of the chart is, as in "At a level of 0.05"."""
    size, training, error = numbers["leaves"], numbers["train_error"], numbers["test_error"]
    test, sizes = numbers["test_errors"], numbers["tried_leaves"]
    at = min(range(len(test)), key=lambda column: (test[column], sizes[column]))
    lowest, its_size, its_training = test[at], sizes[at], numbers["train_errors"][at]
    better = f"{places[at]}, the test error is {percent(lowest, 1)}"
    if falls_short(numbers):
        lowest, its_size = numbers["best_test_error"], numbers["best_leaves"]
        its_training = numbers["best_train_error"]
        better = f"“{PARTS['size']}” gets {percent(lowest, 1)} with {leaves(its_size)}"
    if not _clearly_above(error, lowest, numbers):
        return (
            f"With {leaves(size)}, the tree has {percent(training, 1)} training error. "
            f"Its test error, {percent(error, 1)}, is {_rank(error, lowest, numbers)}."
        )
    # A remedy may keep other cuts than its rival does, so their sizes alone do not tell.
    if size > its_size and training <= its_training:
        fault = "overfits"
    elif size < its_size and training >= its_training:
        fault = "underfits"
    else:
        fault = "keeps the wrong cuts"
    return f"With {leaves(size)}, the tree {fault}: {_errors(numbers)}. {better}."


def _rank(error: float, lowest: float, numbers: Numbers) -> str:
    if above := gap(error, lowest):
        near = "close to" if above <= CLOSE else "one test example away from"
        return f"{near} the lowest on this chart, {percent(lowest, 1)}"
    equals = sum(not gap(each, error) for each in numbers["test_errors"])
    return "tied for the lowest on this chart" if equals > 1 else "the lowest on this chart"


def choices_verdict(numbers: Numbers, pure_noise: bool) -> str:
    count, error = numbers["choices"], numbers["test_error"]
    opening = (
        f"After {counted(count, 'choice')}, cross-validation promises "
        f"{percent(numbers['cross_validation_error'], 1)} error"
    )
    if pure_noise:
        return f"{opening}, and the test error is {percent(error, 1)}. {PURE_NOISE}"
    opening += f". The test error is {percent(error, 1)}"
    if count == 1:
        return f"{opening}."
    earlier = numbers["test_errors"][: numbers["tried"].index(count)]
    lowest, fewer = min(zip(earlier, numbers["tried"], strict=False))
    if gap(error, lowest) <= 0:
        return f"{opening}, and fewer choices do no better."
    return f"{opening}, up from {percent(lowest, 1)} after {counted(fewer, 'choice')}."


def search_verdict(numbers: Numbers) -> str:
    greedy, beam, constant = numbers["greedy"], numbers["beam"], numbers["constant_error"]
    if not constant:
        return "One answer is right for every test example, so the claim cannot be judged."
    if min(greedy["error"], beam["error"]) >= GUESSING * constant:
        return (
            f"Always giving the same answer has {percent(constant, 1)} error on these test "
            "examples. Neither search does much better, so the claim cannot be judged."
        )
    bias, variance = (_compared(beam[term], greedy[term]) for term in ("bias", "variance"))
    agreed = (bias == "less") + (variance == "more")
    ending = ("against the claim", "so the claim half holds", "as claimed")[agreed]
    if bias == variance == "about the same":
        ending = "which neither backs nor refutes the claim"
    error = percent(beam["error"], 1)
    errors = f"Its error is {error}, against greedy's {percent(greedy['error'], 1)}"
    if not gap(beam["error"], greedy["error"]):
        errors = f"Both searches have {error} error"
    return f"Here beam search has {bias} bias and {variance} variance, {ending}. {errors}."


def _compared(beam: float, greedy: float) -> str:
    more = gap(beam, greedy)
    return "about the same" if abs(more) < SAME else "more" if more > 0 else "less"
