"""Replays a search's trace, and says what each step did."""

import math
from collections.abc import Sequence

from mlviz.experiments.feature_filter import Ranking
from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.learner_words import IN_A_SENTENCE, unsettled_note
from mlviz.frame.view import Numbers, View
from mlviz.lessons.feature_selection import draw
from mlviz.lessons.feature_selection.compute.subset_search import Trace
from mlviz.lessons.feature_selection.draw import Moment, bits, braces, share
from mlviz.lessons.feature_selection.experiment import Result
from mlviz.lessons.feature_selection.settings import LEARNERS, Settings
from mlviz.wording import counted, highest, listed, shortened


def show(s: Settings, result: Result) -> View:
    n, names, selection = result.numbers, result.names, result.selection
    trace = selection.traces[s.search]
    steps = draw.moments(trace)
    # One more step, after the search's own, opens the test set.
    over, moment = s.step >= len(steps), steps[min(s.step, len(steps) - 1)]
    if over:
        caption = f"Kept {braces(trace.end.subset, names)} after {counted(trace.fits, 'fit')}"
        finding = _outcome(s.search, result)
    elif moment.decided:
        caption, finding = _decision(trace, moment, names)
    else:
        caption, finding = _trial(trace, moment, names)

    grid = draw.grid_at(moment, trace, selection.ranking, names)
    labels = {method: _label(method, n) for method in selection.kept}
    scores = {labels[method]: score for method, score in n["test_accuracy"].items()}
    panels = [
        draw.search_panel(trace, moment, grid, n["budget"]),
        draw.filter_panel(selection.ranking, grid),
        draw.verdict_panel(scores if over else None, labels[s.search], n["examples"]["test"]),
    ]
    move = "adds" if s.search == "forward" else "drops"
    return View(
        f"{result.about} Each box {move} its row's feature and refits the learner.",
        Scene(
            panels,
            f"A {s.search} search through subsets of the features, beside a filter. {finding}",
            stepper=Stepper("step", range(len(steps) + 1), caption, seconds=0.5),
        ),
        finding,
        [*_notes(s, result, grid.rounds.start, over), *filter(None, result.notes)],
    )


def _label(method: str, n: Numbers) -> str:
    kept = len(n["kept"][method])
    if method in ("none", "all"):
        return f"Keep all {kept:,}" if kept > 1 else "Keep the only one" if kept else "Keep none"
    return f"{method.capitalize()}: {kept:,} kept, {counted(n['fits'][method], 'fit')}"


def _trial(trace: Trace, moment: Moment, names: Sequence[str]) -> tuple[str, str]:
    node = moment.node
    caption = f"Fit {node.fit}, with {braces(node.subset, names)}: {share(node.accuracy)}"
    if node is trace.start:
        start = "every feature" if node.subset else "no features, guessing the commonest class"
        return caption, f"The search starts with {start}: {share(node.accuracy)} on the tuning set."
    origin = trace.rounds[moment.round].origin
    return caption, (
        f"{'Without' if trace.start.subset else 'With'} {shortened(names[node.feature])}, tuning "
        f"accuracy is {share(node.accuracy)}, against {share(origin.accuracy)} where the search "
        "stands."
    )


def _decision(trace: Trace, moment: Moment, names: Sequence[str]) -> tuple[str, str]:
    round, dropping = trace.rounds[moment.round], bool(trace.start.subset)
    name = shortened(names[round.best.feature])
    before, after = share(round.origin.accuracy), share(round.best.accuracy)
    last = round is trace.rounds[-1] and trace.out_of_fits
    if round.moved:
        verb = "drop" if dropping else "add"
        effect = "the same, with fewer features" if before == after else f"was {before}"
        end = " The budget is now spent." if last else ""
        best = [shortened(names[j]) for j in highest({n.feature: n.accuracy for n in round.tried})]
        finding = f"The best move tried is to {verb} {name}: {after} ({effect})."
        if len(best) > 1:
            tied = listed(best) if len(best) <= 3 else f"{len(best)} moves"
            finding = (
                f"The best score is {after} ({effect}), where {tied} tie. "
                f"The search {verb}s the first, {name}."
            )
        return f"{verb.capitalize()} {name}", finding + end
    if last:
        return "Stop", f"The budget is spent, and no move tried in this round improves on {before}."
    reason = "Every drop falls below" if dropping else "No single addition beats"
    return "Stop", f"{reason} {before}, so the search stops. The best scores {after}."


def _outcome(search: str, result: Result) -> str:
    n = result.numbers
    if n["classes"] == 1:
        return "Every row has the same class, so no feature can help."
    test = {method: share(score) for method, score in n["test_accuracy"].items()}
    other = "backward" if search == "forward" else "forward"
    opening, score = f"{search.capitalize()} search", f"{test[search]} on the test set"
    if n["out_of_fits"][search]:
        return (
            f"{opening} stops at its budget of {n['budget']} fits: {score}, "
            f"against {test['all']} with every feature."
        )
    if missed := n["missed"][search]:
        return (
            f"{opening} misses {' and '.join(missed)}, and scores {score}; "
            f"{other} search scores {test[other]}."
        )
    if useless := n["useless"][search]:
        return (
            f"{opening} finds {' and '.join(n['needed'])}, but also keeps "
            f"{listed(useless)} (not needed): {score}."
        )
    kept = result.selection.kept
    mine, filters = (braces(kept[method], result.names, shortened) for method in (search, "filter"))
    if kept[search] == kept["filter"] == kept["all"]:
        return f"{opening} and the filter both keep every feature: {score}."
    if kept[search] == kept["filter"]:
        return (
            f"{opening} and the filter both keep {mine}: {score}, "
            f"against {test['all']} with every feature."
        )
    return f"{opening} keeps {mine}: {score}. The filter keeps {filters}: {test['filter']}."


def _notes(s: Settings, result: Result, hidden_rounds: int, over: bool) -> list[str]:
    train, tuning, test = result.selection.sizes
    notes = [
        f"A search fits {IN_A_SENTENCE[s.learner]} on {counted(train, 'example')}, and scores "
        f"each fit on a tuning set of {tuning:,}. The test refits on all {train + tuning:,}, "
        f"and scores on {test:,} more that neither search nor filter saw.",
        *_close_call(result.selection.ranking, result.names),
    ]
    if hidden_rounds:
        notes.append(f"Step back to see {counted(hidden_rounds, 'earlier round')}.")
    return notes + _limits(s, result) if over else notes


def _close_call(ranking: Ranking, names: Sequence[str]) -> list[str]:
    """For when the filter keeps one feature, and drops another whose gain reads the same."""
    if len(ranking.kept) == len(names):
        return []
    pair = ranking.order[len(ranking.kept) - 1 :][:2]
    (kept, dropped), (more, less) = (
        (shortened(names[j]) for j in pair),
        (ranking.gains[j] for j in pair),
    )
    if math.isclose(more, less, abs_tol=1e-12):
        return [f"In the filter, {kept} and {dropped} tie, and the earlier column is kept."]
    if bits(more) == bits(less):
        return [f"In the filter, {kept} gains more than {dropped}, by too little to show."]
    return []


def _limits(s: Settings, result: Result) -> list[str]:
    n, notes = result.numbers, []
    if spent := [id for id, out in n["out_of_fits"].items() if out]:
        who = "Both searches" if len(spent) > 1 else f"{spent[0].capitalize()} search"
        limit = ", the most that so slow a learner gets" if n["budget"] < s.budget else ""
        notes.append(f"{who} ran out of fits at {n['budget']}{limit}.")
    if (tried := len(result.selection.traces[s.search].rounds[0].tried)) < len(result.names):
        notes.append(f"Only the first {tried:,} of the {len(result.names):,} features were tried.")
    if result.selection.unsettled:
        notes.append(unsettled_note(LEARNERS[s.learner], "in at least one fit for the test"))
    return notes
