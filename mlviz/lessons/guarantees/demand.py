"""What the bound demands for three hypothesis spaces, beside what real learners need."""

import math
from decimal import Decimal

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Result, View
from mlviz.lessons.guarantees.compute import measured_needs as needs
from mlviz.lessons.guarantees.compute import sample_bounds as bounds
from mlviz.lessons.guarantees.draw.demands import LEGEND, Demand, bars_panel, errors_panel
from mlviz.lessons.guarantees.settings import FEATURES, SPACES, Settings
from mlviz.wording import counted, exact_percent, magnitude, percent, roughly

LEARNERS = {
    "conjunctions": "conjunction learner",
    "trees": "tree learner",
    "functions": "lookup table",
}


def _goal(ln_size: Decimal, settings: Settings) -> needs.Goal:
    demand = bounds.examples_needed(ln_size, settings.epsilon, settings.delta)
    return needs.Goal(settings.epsilon, demand if demand <= needs.MOST_EXAMPLES else None)


def run(settings: Settings) -> Result[dict[str, Demand]]:
    features, depth = settings.features, settings.depth
    epsilon, seed = settings.epsilon, settings.seed
    sizes = {
        "conjunctions": bounds.ln_conjunctions(features),
        "trees": bounds.ln_trees(features, depth),
        "functions": bounds.ln_functions(features),
    }
    goals = {id: _goal(sizes[id], settings) for id in SPACES}
    trials = {
        "conjunctions": needs.conjunction_trials(features, goals["conjunctions"], seed),
        "trees": needs.tree_trials(features, depth, settings.leaves, goals["trees"], seed),
        "functions": needs.function_trials(features, goals["functions"], seed),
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
        "runs_stuck": {id: each and len(each.stuck) for id, each in trials.items()},
        "table_need_log10": table_need,
        "hidden_leaves": min(settings.leaves, 2 ** min(depth, features)),
    }
    rows = {
        id: Demand(id, names[id], LEARNERS[id], demands[id], trials[id], worked_out.get(id))
        for id in SPACES
    }
    return Result(rows, numbers)


def _measured(trials: needs.Trials, log10_demand: float) -> str:
    """What the learner needed and, if that is more than the demand, how it can be."""
    needed, bad = trials.needed, trials.bad_at_demand
    if needed is None:
        epsilon = exact_percent(trials.goal.epsilon)
        did = (
            f"was still over {epsilon} wrong at our limit of {trials.most_tried:,}, in "
            f"{len(trials.stuck)} of {len(trials.runs)} runs."
        )
    elif bad:
        did = f"took more: {needed:,}."
    elif (times := log10_demand - math.log10(needed)) < 1:
        return f"took {needed:,}, or {percent(needed / round(10**log10_demand))} of that."
    else:
        return f"took {needed:,}: about one for every {magnitude(times)} demanded."
    fits = [attempt.fits for attempt in trials.stuck or bad]
    if not any(fits):
        return f"{did} It failed to fit its examples, so the bound does not apply."
    return f"{did} That is the bad luck that δ allows." if bad and all(fits) else did


def _finding(settings: Settings, row: Demand, leaves: int) -> str:
    opening = f"For {row.name[0].lower()}{row.name[1:]} the bound demands "
    opening += f"{magnitude(row.log10_demand)} examples."
    if row.log10_worked_out is not None:
        return (
            f"{opening} On a random function, a {row.learner} works out to need "
            f"{roughly(row.log10_worked_out)}. We run one only up to "
            f"{needs.MOST_TABLE_FEATURES} features."
        )
    if row.trials is None:
        return (
            f"{opening} To measure a {row.learner}, choose at most {needs.MOST_FEATURES} features."
        )
    conditions = min(needs.CONDITIONS, settings.features)
    hidden = {
        "conjunctions": f"a conjunction of {counted(conditions, 'condition')}",
        "trees": f"a tree of {counted(leaves, 'leaf', 'leaves')}",
        "functions": "a random function",
    }[row.id]
    did = _measured(row.trials, row.log10_demand)
    return f"{opening} With {hidden} as the truth, a real {row.learner} {did}"


def _notes(settings: Settings, rows: dict[str, Demand]) -> list[str]:
    notes = []
    if any(row.trials for row in rows.values()):
        notes.append(
            "We double a learner's examples until its true error is within ε, then narrow the "
            f"count down to within {percent(needs.PRECISION)}. Its bar is the slowest of "
            f"{needs.RUNS} runs: a measurement, and no guarantee."
        )
    # The best single question fits if any does, and a level for each feature always fits.
    can_miss = 1 < settings.depth < settings.features
    if settings.space == "trees" and rows["trees"].trials and can_miss:
        notes.append(
            f"The tree learner keeps to {settings.depth} levels. It is greedy, so it "
            "can miss a tree that fits, and the bound covers only trees that fit."
        )
    always_no = 0.5 ** min(needs.CONDITIONS, settings.features)
    if settings.space == "conjunctions" and always_no <= settings.epsilon:
        notes.append(
            f"Always saying no is within ε already: it is {exact_percent(always_no)} wrong."
        )
    if rows["trees"].log10_demand > rows["functions"].log10_demand:
        notes.append("Here trees outnumber all functions, because many trees say the same thing.")
    return notes


def show(settings: Settings, result: Result[dict[str, Demand]]) -> View:
    rows = result.value
    row, epsilon = rows[settings.space], exact_percent(settings.epsilon)
    scene = Scene(
        [
            bars_panel(list(rows.values()), row.id),
            errors_panel(row, settings.epsilon, settings.features),
        ],
        "For each hypothesis space, the examples demanded and the examples that a learner needed.",
        LEGEND,
        stepper=Stepper("features", FEATURES, counted(settings.features, "feature"), seconds=1),
    )
    setup = (
        f"How many examples does it take to be at most {epsilon} wrong, with "
        f"{counted(settings.features, 'yes-or-no feature')}? Click a row, or step the features."
    )
    finding = _finding(settings, row, result.numbers["hidden_leaves"])
    return View(setup, scene, finding, _notes(settings, rows))
