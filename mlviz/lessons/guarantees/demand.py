"""What the bound demands for three hypothesis spaces, beside what real learners need."""

import math

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Result, View
from mlviz.lessons.guarantees.compute import measured_needs as needs
from mlviz.lessons.guarantees.compute import sample_bounds as bounds
from mlviz.lessons.guarantees.draw.demands import LEGEND, Demand, bars_panel, errors_panel
from mlviz.lessons.guarantees.settings import FEATURES, SPACES, Settings
from mlviz.wording import counted, exact_percent, magnitude, roughly

LEARNERS = {
    "conjunctions": "conjunction learner",
    "trees": "tree learner",
    "functions": "lookup table",
}


def run(settings: Settings) -> Result[dict[str, Demand]]:
    features, depth = settings.features, settings.depth
    epsilon, seed = settings.epsilon, settings.seed
    sizes = {
        "conjunctions": bounds.ln_conjunctions(features),
        "trees": bounds.ln_trees(features, depth),
        "functions": bounds.ln_functions(features),
    }
    trials = {
        "conjunctions": needs.conjunction_trials(features, epsilon, seed),
        "trees": needs.tree_trials(features, depth, settings.leaves, epsilon, seed),
        "functions": needs.function_trials(features, epsilon, seed),
    }
    demands = {
        id: bounds.log10_examples_needed(sizes[id], epsilon, settings.delta) for id in SPACES
    }
    # A table guesses half of the unseen examples right.
    table_need = bounds.log10_examples_to_cover(features, 2 * epsilon)
    worked_out = {} if trials["functions"] else {"functions": table_need}
    names = SPACES | {"trees": f"Trees of up to {counted(depth, 'level')}"}
    numbers = {
        "examples_needed": settings.tree_demand,
        "demanded_log10": demands,
        # None where the learner was not run, and in "measured" also where its budget ran out.
        "measured": {id: each and each.needed for id, each in trials.items()},
        "most_tried": {id: each and each.most_tried for id, each in trials.items()},
        "table_need_log10": table_need,
        "hidden_leaves": min(settings.leaves, 2 ** min(depth, features)),
    }
    rows = {
        id: Demand(id, names[id], LEARNERS[id], demands[id], trials[id], worked_out.get(id))
        for id in SPACES
    }
    return Result(rows, numbers)


def _finding(settings: Settings, row: Demand, leaves: int) -> str:
    opening = f"For {row.name[0].lower()}{row.name[1:]} the bound demands "
    opening += f"{magnitude(row.log10_demand)} examples."
    learner, epsilon = row.learner, exact_percent(settings.epsilon)
    if row.log10_worked_out is not None:
        return (
            f"{opening} That is too many to run, but on a random function a {learner} works out "
            f"to need {roughly(row.log10_worked_out)}."
        )
    if row.trials is None:
        return f"{opening} To measure a {learner}, choose at most {needs.MOST_FEATURES} features."
    conditions = min(needs.CONDITIONS, settings.features)
    hidden = {
        "conjunctions": f"a conjunction of {counted(conditions, 'condition')}",
        "trees": f"a tree of {counted(leaves, 'leaf', 'leaves')}",
        "functions": "a random function",
    }[row.id]
    opening += f" With {hidden} as the truth, a real {learner}"
    if (needed := row.trials.needed) is None:
        return (
            f"{opening} was still over {epsilon} wrong at {row.trials.most_tried:,}, "
            "the most that we try."
        )
    ratio = 10**row.log10_demand / needed
    if ratio < 1.5:
        return f"{opening} took {needed:,}: here the bound is not loose."
    return f"{opening} took {needed:,}: one for every {magnitude(math.log10(ratio))} demanded."


def show(settings: Settings, result: Result[dict[str, Demand]]) -> View:
    rows = result.value
    row, epsilon = rows[settings.space], exact_percent(settings.epsilon)
    scene = Scene(
        [bars_panel(list(rows.values()), row.id), errors_panel(row, settings.epsilon)],
        "For each hypothesis space, the examples demanded and the examples that a learner needed.",
        LEGEND,
        stepper=Stepper("features", FEATURES, counted(settings.features, "feature"), seconds=1),
    )
    notes = [
        f"A learner's examples double until its true error is within ε. Its bar is the slowest of "
        f"{needs.RUNS} runs, each on a truth of its own: a measurement, and no guarantee."
    ]
    demands = result.numbers["demanded_log10"]
    if demands["trees"] > demands["functions"]:
        notes.append("Here trees outnumber all functions, because many trees say the same thing.")
    setup = (
        f"How many examples does it take to be at most {epsilon} wrong, with "
        f"{counted(settings.features, 'yes-or-no feature')}? Click a row, or step the features."
    )
    return View(setup, scene, _finding(settings, row, result.numbers["hidden_leaves"]), notes)
