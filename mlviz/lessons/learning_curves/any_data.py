"""Learning curves of any learners on any data."""

from dataclasses import dataclass

from mlviz.experiments.tables import capped_sample
from mlviz.figures.scene import Chart
from mlviz.frame import sources
from mlviz.frame.learner_words import IN_A_SENTENCE, unsettled_note
from mlviz.frame.view import Numbers, View
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.learning_curves.compute.curves import (
    Curves,
    generated_trials,
    measure,
    table_trials,
)
from mlviz.lessons.learning_curves.draw.curves import curves_chart
from mlviz.lessons.learning_curves.settings import Settings
from mlviz.wording import capitalized, counted, live, percent

# On fewer, one lucky row can give the same gap in every run, which the t test takes for a lead.
FEWEST_TESTS = 10
# The voters of 5-NN, and of k-NN by default.
K = 5


@dataclass(frozen=True)
class Result:
    curves: Curves
    name: str
    notes: tuple[str, ...]
    numbers: Numbers


def run(s: Settings) -> Result:
    if s.data in sources.GENERATED:
        name, trials = sources.GENERATED[s.data], generated_trials(s.data, s.live_runs, s.seed)
        notes = [
            f"Each run draws new training examples and {len(trials[0].test):,} new test examples. "
            "Whiskers reach two standard errors each way."
        ]
    else:
        data = capped_sample(sources.dataset(s), s.seed)
        name, trials = data.name, table_trials(data, s.live_runs, s.seed)
        notes = [
            *data.notes,
            "Every row has the same class, so there is nothing to learn."
            if data.y.nunique() == 1
            else "",
            f"Each run tests on {len(trials[0].test):,} of the {len(data.y):,} rows and trains on "
            "random samples of the rest. Whiskers reach two standard errors each way; runs share "
            "rows, so new data could differ by more.",
            data.credit,
        ]

    def result(curves: Curves) -> Result:
        numbers: Numbers = {"sizes": list(curves.sizes), "runs": curves.runs}
        numbers["test_examples"] = len(trials[0].test)
        return Result(curves, name, tuple(notes), numbers | _means(curves))

    return result(measure(s.learners, trials, result))


def _means(curves: Curves) -> Numbers:
    if not curves.runs:
        return {}
    leads = {id: curves.leads(id) for id in curves.accuracy}
    return {
        "accuracy": {id: curves.mean(id).tolist() for id in leads},
        "two_errors": {id: curves.margin(id).tolist() for id in leads},
        "leader": [
            next((id for id in leads if leads[id][i]), None) for i in range(len(curves.sizes))
        ],
    }


def show(s: Settings, result: Result) -> View:
    curves = result.curves
    finding = _finding(result.numbers) if curves.runs else "The first run is under way."
    notes = list(filter(None, result.notes))
    notes += _voter_notes(s.learners, curves.sizes[0])
    notes += [unsettled_note(IN_A_SENTENCE[id], "in some fits") for id in curves.unsettled]
    return View(
        f"{capitalized(result.name)}: in a run, every learner gets the same examples. "
        f"Mean of {live(curves.runs, s.live_runs)}.",
        [Chart(curves_chart(curves), f"Test accuracy against training examples. {finding}")],
        finding,
        notes,
    )


def _voter_notes(learners: tuple[str, ...], fewest: int) -> list[str]:
    notes = [f"k-NN uses k = {K}."] if "knn" in learners else []
    if fewest < K and {"knn", "5-nn"} & {*learners}:
        notes.append(f"With fewer than {K} examples, k is limited to their number.")
    return notes


def _finding(n: Numbers) -> str:
    sizes, accuracy, leader = n["sizes"], n["accuracy"], n["leader"]
    best = max(accuracy, key=lambda id: accuracy[id][-1])
    name, top, most = LEARNER_NAMES[best], percent(accuracy[best][-1]), sizes[-1]
    if len(accuracy) == len(sizes) == 1:
        return f"{name} gets {top} with {counted(most, 'example')}."
    if len(accuracy) == 1:
        first, fewest = percent(accuracy[best][0]), counted(sizes[0], "example")
        if first == top:
            return f"{name} gets {top} with {fewest}, and the same with {most:,}."
        return f"{name} goes from {first} with {fewest} to {top} with {most:,}."
    if n["test_examples"] < FEWEST_TESTS:
        return (
            f"With {counted(most, 'example')}, the best score is {top}. A test of "
            f"{counted(n['test_examples'], 'row')} is too small to say which learner leads."
        )
    end = f"no learner clearly leads; the best score is {top}"
    if leader[-1]:
        end = _lead(accuracy, leader[-1], -1)
    elif all(percent(scores[-1]) == top for scores in accuracy.values()):
        end = f"every learner has {top}"
    earlier = [i for i, id in enumerate(leader) if id not in (None, leader[-1])]
    if not earlier:
        return f"With {counted(most, 'example')}, {end}."
    i = earlier[-1]
    return f"With {sizes[i]:,} examples, {_lead(accuracy, leader[i], i)}. With {most:,}, {end}."


def _lead(accuracy: Numbers, id: str, place: int) -> str:
    return f"{IN_A_SENTENCE[id]} leads, at {percent(accuracy[id][place])}"
