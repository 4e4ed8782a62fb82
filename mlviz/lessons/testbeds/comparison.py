"""1-NN and its rivals on each testbed, beside the lecture's figures."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from mlviz.data.bundled import bundled
from mlviz.data.dataset import Dataset
from mlviz.experiments.cross_validation import FOLDS, Score, Scores, cross_validate, rare_class_note
from mlviz.experiments.suspects import giveaways, id_like
from mlviz.experiments.tables import capped_sample
from mlviz.figures.accuracies import ScoreBar, accuracy_chart
from mlviz.figures.scene import Chart, Table
from mlviz.frame import sources
from mlviz.frame.view import Numbers, View
from mlviz.lessons.testbeds.compute import (
    STORED_REPEATS,
    STORED_SEED,
    STORED_SETS,
    stored_scores,
)
from mlviz.lessons.testbeds.settings import NAMES, NONE, TESTBEDS, Settings
from mlviz.settings import quoted
from mlviz.wording import percent, shortened

LECTURE = {
    "wisconsin": {"1-nn": 0.98, "tree": 0.95, "neural-net": 0.96},
    "heart": {"1-nn": 0.78, "tree": 0.76},
    "tumor": {"1-nn": 0.37, "tree": 0.38},
    "appendicitis": {"1-nn": 0.83, "tree": 0.85, "neural-net": 0.86},
}
APPENDICITIS = "No license is known, so it is not bundled: we only quote the lecture."
LIVE_REPEATS = 2


@dataclass(frozen=True)
class Result:
    scores: Scores
    # By data set: what to call it, and its notes and credit.
    names: Mapping[str, str]
    about: Mapping[str, str]
    notes: tuple[str, ...]
    numbers: Numbers


def run(s: Settings) -> Result:
    sets = {name: bundled(name) for name in TESTBEDS}
    notes: list[str] = []
    if s.data != NONE:
        table = sources.dataset(s)
        sets[s.data] = capped_sample(table, s.seed)
        notes += sets[s.data].notes
        if suspects := [*giveaways(sets[s.data]), *id_like(table)]:
            notes.insert(0, f"Beware: {quoted(suspects[0])} is an id or gives the class away.")
    stored = {
        name: {id: stored_scores()[name][id] for id in s.compared}
        for name in sets
        if s.seed == STORED_SEED and name in STORED_SETS
    }
    names = {name: data.name for name, data in sets.items()}
    about = {
        name: " ".join(filter(None, [f"{len(d.y):,} rows.", rare_class_note(d), d.credit]))
        for name, d in sets.items()
    }

    def result(computed: Scores) -> Result:
        scores = {name: (stored | computed)[name] for name in sets}
        odd = [_sunken_default(sets[name], row.get("majority")) for name, row in scores.items()]
        told = (*notes, *filter(None, odd))
        return Result(scores, names, about, told, _numbers(scores, list(stored)))

    live = {name: data for name, data in sets.items() if name not in stored}
    return result(cross_validate(live, s.compared, LIVE_REPEATS, s.seed, result) if live else {})


def _sunken_default(data: Dataset, score: Score | None) -> str:
    """Where classes are nearly tied, holding out a row of one makes another the commonest."""
    share = data.y.value_counts(normalize=True).iloc[0]
    if score is None or score.accuracy > share - 0.02:
        return ""
    return (
        f"Your commonest class has {percent(share)} of the rows. The default scores less, since "
        "holding rows out changes which class is commonest."
    )


def _numbers(scores: Scores, stored: list[str]) -> Numbers:
    accuracy = {name: {id: s.accuracy for id, s in row.items()} for name, row in scores.items()}
    return {
        "accuracy": accuracy,
        "interval": {
            name: {id: list(s.interval) for id, s in row.items()} for name, row in scores.items()
        },
        "behind_best": {
            name: max(row.values()) - row["1-nn"] for name, row in accuracy.items() if "1-nn" in row
        },
        "lecture": {name: dict(row) for name, row in LECTURE.items()},
        "repeats": {name: STORED_REPEATS if name in stored else LIVE_REPEATS for name in scores},
        "stored": stored,
    }


def show(s: Settings, result: Result) -> View:
    def bars(name: str) -> list[ScoreBar]:
        row, published = result.scores[name], LECTURE.get(name, {})
        return [ScoreBar(id, NAMES[id], row.get(id), published.get(id)) for id in s.compared]

    groups = [(result.names[name], bars(name)) for name in TESTBEDS]
    unbundled = [(id, LECTURE["appendicitis"].get(id)) for id in s.compared]
    quoted_only = [ScoreBar(id, NAMES[id], None, figure, "") for id, figure in unbundled if figure]
    groups.append(("Appendicitis: lecture only", quoted_only))
    columns = [dict(groups[:2]), dict(groups[2:])]
    lines = 2 * (len(s.compared) + 1)
    charts = [Chart(accuracy_chart(column, lines), _in_words(column)) for column in columns]
    if s.data != NONE:
        further = {result.names[s.data]: bars(s.data)}
        charts.insert(0, Chart(accuracy_chart(further), _in_words(further)))
    return View(
        f"1-NN and its rivals, by {FOLDS}-fold cross-validation: {_origin(result)}. "
        "◆ is the figure in a UW-Madison lecture.",
        charts,
        _finding(s, result),
        [
            *result.notes,
            _against_the_lecture(result.scores["wisconsin"].get("1-nn")),
            "Appendicitis has no known license, so we cannot bundle or rerun it.",
            "Whiskers are 95% intervals, corrected for folds sharing training rows.",
        ],
        [_table(s, result), _credits(result)],
    )


def _origin(result: Result) -> str:
    stored, live = f"{STORED_REPEATS} stored repeats", f"{LIVE_REPEATS} live repeats"
    if not result.numbers["stored"]:
        return live
    return f"{stored}, and {live} on your table" if sources.OWN in result.scores else stored


def _in_words(column: Mapping[str, list[ScoreBar]]) -> str:
    return (
        " ".join(
            f"{heading}: {', '.join(f'{bar.name} {bar.text}' for bar in bars if bar.score)}."
            for heading, bars in column.items()
            if any(bar.score for bar in bars)
        )
        or "No accuracy has come in yet."
    )


def _finding(s: Settings, result: Result) -> str:
    accuracy, behind = result.numbers["accuracy"], result.numbers["behind_best"]
    told = TESTBEDS if s.data == NONE else (s.data,)
    if any(name not in behind for name in told):
        return "1-NN is being tested."
    name = max(told, key=behind.get)
    row, where = accuracy[name], shortened(result.names[name], 30)
    best = max(row, key=row.get)
    leader = f"{NAMES[best]} gets {percent(row[best])}"
    if s.data != NONE:
        rival = "no rival does better" if row[best] == row["1-nn"] else leader
        default = "" if best == "majority" else f" and the default {percent(row['majority'])}"
        return f"On {where}, 1-NN gets {percent(row['1-nn'])}{default}; {rival}."
    first, second, third = (percent(accuracy[name]["1-nn"]) for name in TESTBEDS)
    scored = f"1-NN gets {first} (cancer), {second} (heart) and {third} (tumor)"
    if not behind[name]:
        return f"{scored}, and no rival shown does better on any of the three."
    return f"{scored}, and lags most on {where}, where {leader}."


def _against_the_lecture(score: Score | None) -> str:
    published = LECTURE["wisconsin"]["1-nn"]
    if score is None or score.interval[1] >= published:
        return ""
    return (
        f"The lecture's {percent(published)} for 1-NN on Wisconsin does not reproduce: "
        f"we get {percent(score.accuracy)}."
    )


def _table(s: Settings, result: Result) -> Table:
    def cell(name: str, id: str) -> str:
        parts = []
        if score := result.scores.get(name, {}).get(id):
            low, high = score.interval
            parts.append(f"{100 * score.accuracy:.1f} ({100 * low:.0f}–{100 * high:.0f})")
        if published := LECTURE.get(name, {}).get(id):
            parts.append(f"◆{100 * published:.0f}")
        return " ".join(parts)

    names = {**result.names, "appendicitis": "Appendicitis"}
    rows = [[shown, *(cell(name, id) for id in s.compared)] for name, shown in names.items()]
    return Table(
        "Accuracy in percent: ours (95% interval), and ◆ the lecture's",
        pd.DataFrame(rows, columns=["Data", *(NAMES[id] for id in s.compared)]),
    )


def _credits(result: Result) -> Table:
    rows = [(result.names[name], about) for name, about in result.about.items()]
    rows.append(("Appendicitis", APPENDICITIS))
    return Table("The data sets", pd.DataFrame(rows, columns=["Data", "Notes and credit"]))
