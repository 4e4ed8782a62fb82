"""What the page says about four learners on one plane."""

from collections.abc import Mapping

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit
from mlviz.frame.learner_words import IN_A_SENTENCE, k_notes, unsettled_note
from mlviz.frame.plane_view import what_to_add
from mlviz.frame.view import Numbers
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.registry import ran_out_of_steps
from mlviz.lessons.frontiers.settings import BEST_SAMPLE, Settings
from mlviz.wording import as_shown, counted, listed, percent

# A gap between the two shares of agreement that is worth a "but".
WIDE_GAP = 0.1
# How dense examples are, as a share of how dense they are around a typical one.
RARE, COMMON = 1 / 2, 2 / 3
# Above this agreement, the disputed examples are too few to be called common.
NEARLY_ALL = 0.9


def description(plane: Plane, fits: Mapping[str, Fit]) -> str:
    examples = counted(len(plane.points), "example")
    if not fits:
        return f"{examples} on a plane, and no frontier yet."
    names = listed(IN_A_SENTENCE[id] for id in fits)
    return f"The frontiers of {names}, fitted on the same {examples}."


def finding(plane: Plane, numbers: Numbers) -> str:
    if not plane.learnable:
        return f"A frontier needs examples of two classes. {what_to_add(plane)}"
    area, on_examples = numbers["agreement_area"], numbers["agreement_examples"]
    if on_examples is None:
        return f"All four agree on {percent(area)} of the plot's area. There are no test examples."
    wide = round(as_shown(on_examples) - as_shown(area), 9) > WIDE_GAP
    agreement = (
        f"All four agree on {percent(on_examples)} of the test examples, "
        f"{'but on only' if wide else 'and on'} {percent(area)} of the plot's area"
    )
    if "truth_test_accuracy" in numbers:
        return f"{agreement}. {_against_the_truth(numbers)}"
    crowding = numbers["disputed_crowding"]
    if not wide or crowding is None:
        return f"{agreement}."
    if crowding < RARE:
        return f"{agreement}: they differ mostly where examples are rare."
    if crowding >= COMMON and as_shown(on_examples) <= NEARLY_ALL:
        return f"{agreement}. They differ even where examples are common."
    return f"{agreement}."


def _against_the_truth(numbers: Numbers) -> str:
    truth = numbers["truth_test_accuracy"]
    scores = numbers["test_accuracy"].items()
    lucky = [IN_A_SENTENCE[id] for id, score in scores if as_shown(score) > as_shown(truth)]
    sentence = f"On the same test, the true frontier gets {percent(truth)}"
    if not lucky:
        return f"{sentence}."
    return f"{sentence}; {listed(lucky)} {'beats' if len(lucky) == 1 else 'beat'} it by luck."


def notes(settings: Settings, fits: Mapping[str, Fit], numbers: Numbers) -> list[str]:
    found, trained, tested = [], numbers["examples"], numbers["test_examples"]
    if fits and tested:
        others = f"{counted(tested, 'other')} that no learner saw."
        found.append(
            f"The learners are fitted on the {trained:,} examples drawn, and tested on {others}"
            if settings.part == "overlay"
            else f"Train is the accuracy on the {trained:,} examples drawn; test, on {others}"
        )
    if "best_accuracy" in numbers:
        found.append(
            f"In the long run, no learner beats the true frontier. On {BEST_SAMPLE:,} further "
            f"examples, it gets {percent(numbers['best_accuracy'])}."
        )
    ks = [fit.model.k for fit in fits.values() if isinstance(fit.model, KNN)]
    found += k_notes(max(ks, default=1), trained)
    stopped = [id for id, fit in fits.items() if ran_out_of_steps(fit.model)]
    return found + [unsettled_note(IN_A_SENTENCE[id]) for id in stopped]
