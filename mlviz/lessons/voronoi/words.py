"""What the page says at each step."""

import numpy as np

from mlviz.frame.learner_words import k_notes
from mlviz.frame.plane_view import what_to_add
from mlviz.frame.view import Numbers
from mlviz.lessons.voronoi.settings import Settings
from mlviz.wording import counted, percent


def caption(settings: Settings, numbers: Numbers) -> str:
    if settings.step == 1:
        return "The examples"
    if settings.step == 2:
        return "Each owns the spots nearest to it"
    if not numbers.get("frontier_length"):
        return "No frontier"
    if settings.k == 1:
        return "Unlike cells meet at the frontier"
    runs = "stays on" if numbers["on_cell_edges"] else "leaves"
    return f"With k = {settings.k}, the frontier {runs} the cell edges"


def description(settings: Settings, numbers: Numbers) -> str:
    if settings.step == 1 or not numbers["cells"]:
        return f"{counted(numbers['examples'], 'example')} on a plane."
    cells = counted(numbers["cells"], "Voronoi cell")
    if settings.step == 2 or not numbers["frontier_length"]:
        return f"{cells} colored by class."
    return f"{cells}, and the frontier between the classes at k = {settings.k}."


def finding(settings: Settings, numbers: Numbers) -> str:
    plane, count = settings.plane, counted(numbers["examples"], "example")
    if not plane.learnable:
        return f"There is no frontier yet. {what_to_add(plane)}"
    if settings.step == 1:
        return f"1-NN only stores these {count}. Which of them is nearest to each spot?"
    if settings.step == 2:
        cells = f"The {count} make {counted(numbers['cells'], 'cell')}."
        if numbers["tied_area"]:
            gray = percent(numbers["tied_area"])
            return f"{cells} On the gray {gray} of the plot, several tie for nearest."
        return f"{cells} 1-NN gives one answer all over a cell."
    if not numbers["frontier_length_1nn"]:
        return "There is no frontier: one class wins every cell. Drag stacked examples apart."
    if "unstretched_accuracy" in numbers:
        return _of_stretching(settings, numbers)
    return _of_voting(settings, numbers) if settings.k > 1 else _of_sparing(numbers)


def _of_stretching(settings: Settings, numbers: Numbers) -> str:
    now, before = percent(numbers["test_accuracy"]), percent(numbers["unstretched_accuracy"])
    if settings.scale:
        return f"Scaled back, the units no longer matter: test accuracy is {now}, as before."
    return (
        f"Stretched, an upright gap counts {settings.stretch:g} times as much. Test accuracy is "
        + (
            f"{now}, the same as unstretched."
            if now == before
            else f"{now}; unstretched, {before}."
        )
    )


def _of_voting(settings: Settings, numbers: Numbers) -> str:
    all_vote = settings.k >= numbers["examples"]
    opening = f"With all {numbers['examples']} voting" if all_vote else f"With k = {settings.k}"
    if not numbers["frontier_length"]:
        return f"{opening}, one class wins all over the plot, so there is no frontier."
    if numbers["same_as_1nn"]:
        votes = np.bincount(settings.plane.classes)
        if all_vote and (votes == votes.max()).sum() > 1:
            return f"{opening}, every vote ties and the nearest decides: the frontier is 1-NN's."
        return f"{opening}, the frontier is the same as 1-NN's."
    ratio = percent(numbers["frontier_length"] / numbers["frontier_length_1nn"])
    return f"{opening}, the frontier is {ratio} as long as 1-NN's."


def _of_sparing(numbers: Numbers) -> str:
    examples, on, spare = numbers["examples"], numbers["on_frontier"], numbers["spare"]
    ground = "a cell or tied ground" if numbers["tied_area"] else "a cell"
    if on == examples:
        return f"{'Both' if on == 2 else f'All {on:,}'} examples have {ground} on the frontier."
    opening = f"Of {examples:,} examples, {on:,} have {ground} on the frontier"
    if for_ties := examples - on - spare:
        opening += f", and {for_ties:,} more could sway a tie"
    if not spare:
        return f"{opening}."
    others = "one" if spare == 1 else f"{spare:,}"
    return f"{opening}. The other {others} could be dropped without moving the frontier."


def notes(settings: Settings, numbers: Numbers) -> list[str]:
    found = k_notes(settings.k, numbers["examples"])
    if numbers["cells"] < numbers["examples"]:
        found.append("Examples on one spot share a cell.")
    if numbers["cells"] < numbers["examples"] or numbers.get("tied_area"):
        # One neighbor's voters are all equally near.
        nearer = "the class with the nearest example, then to " if settings.k > 1 else ""
        found.append(
            "Where several examples are equally near, all of them vote. A tied vote goes to "
            f"{nearer}the commoner class, then to the one listed first."
        )
    return found
